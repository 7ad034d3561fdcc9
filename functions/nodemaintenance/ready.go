package nodemaintenance

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

func (j job) failed() bool { return j.request.Is(api.ConditionFailed) }

func (j job) failure() report {
	r := j.request
	return reportOn(r, api.RequestorFailed, "A requestor has reported a failure", functions.Warn(string(api.RequestorFailed),
		"The maintenance failed, so node %s keeps its cordon and slot for %s, with no expiry. Repair it, then clear the condition RequestorFailed or release the request",
		r.Spec.NodeName, holders(r)).Once("failure"))
}

// closed takes Ready from a request that others have joined during its owner's exclusive work.
func (j job) closed() functions.Plan {
	r := j.request
	late := api.Some(r.LateJoiners())
	return reportOn(r, api.Draining, "The owner's work needs the node for itself", functions.Warn("LateJoiner",
		"%s joined after %s had begun work that may reboot node %s. The request is Ready again once that work is over",
		late, r.Spec.RequestorID, r.Spec.NodeName).Once(late)).plan(r, j.now)
}

// becomeReady sets Ready once nothing is left to evict. The annotations are written first: a requestor may
// patch the request as soon as it sees Ready, and a later write of ours would conflict with that.
func (j job) becomeReady(done report, resumed bool) functions.Plan {
	r := j.request
	if j.failed() {
		failure := j.failure()
		failure.awaited, failure.drain = done.awaited, done.drain
		return failure.plan(r, j.now)
	}
	if len(r.LateJoiners()) > 0 {
		return j.closed()
	}
	if resumed {
		return done.plan(r, j.now)
	}
	drained, _ := json.Marshal(r.Spec.DrainSpec) // It was read from JSON.
	stamp := functions.Patch(api.Requests, r, "record when the request became Ready", func(r *api.NodeMaintenance) {
		metav1.SetMetaDataAnnotation(&r.ObjectMeta, api.ReadyTime, j.now.UTC().Format(time.RFC3339))
		metav1.SetMetaDataAnnotation(&r.ObjectMeta, api.DrainedFor, string(drained))
	})
	return functions.Do(append([]functions.Change{stamp}, done.changes(r, j.now)...)...)
}

// stayReady reconciles a Ready request. It evicts nothing, because pods that arrive now may be the requestors'
// own. It writes to the request only to end Ready, because NVIDIA's client leaves with one optimistic-lock
// patch that it never retries, and any write of ours could make that fail.
func (j job) stayReady(ctx context.Context, n *node) (plan functions.Plan, err error) {
	r := j.request
	if changes := j.secure(n); changes != nil {
		return functions.Do(changes...), nil
	}
	if j.failed() {
		return j.failure().plan(r, j.now), nil
	}
	if len(r.LateJoiners()) > 0 {
		return j.closed(), nil
	}
	if widened, err := j.widened(ctx); err != nil {
		return plan, err
	} else if widened {
		return reportOn(r, api.Draining, "The drainSpec was widened").plan(r, j.now), nil
	}

	if _, invalid := r.Rules(); invalid != nil {
		plan.Findings = []functions.Finding{invalidSpec(invalid)}
	} else if plan, err = j.expire(ctx); err != nil {
		return plan, err
	}
	// Every join, leave and deletion raises the generation. With that in the Event's identity, a set of
	// holders that occurs a second time gets a new Event.
	if r.Generation > 1 {
		plan.Findings = append(plan.Findings, functions.Note("Holders", "Node %s is held by %s", n.Name, holders(r)).Once(fmt.Sprint(r.Generation, holders(r))))
	}
	return plan, nil
}

// widened reports whether the drainSpec asks for more than was drained.
func (j job) widened(ctx context.Context) (bool, error) {
	r := j.request
	if widened, known := r.Widened(); known {
		return widened, nil
	}
	// The request has no copy of the drained spec: NVIDIA's operator or an older version of this function made
	// it Ready. Treat the spec as widened if it was edited, and now selects a pod that was created before
	// Ready.
	rules, invalid := r.Rules()
	if invalid != nil || r.Spec.DrainSpec == nil || r.Condition(api.ConditionReady).ObservedGeneration == r.Generation {
		return false, nil //nolint:nilerr // A spec that cannot be read selects nothing.
	}
	onNode, err := functions.List[pod](ctx, j.view, j.podsOnNode())
	if err != nil {
		return false, err
	}
	s, err := j.classify(ctx, rules, slices.DeleteFunc(onNode, func(p *pod) bool {
		passedOver := j.wave(p) != workloads || r.Status.Drain != nil && slices.Contains(r.Status.Drain.WaitForEviction, p.String())
		return passedOver || !p.CreationTimestamp.Time.Before(j.readySince())
	}))
	return len(s.toEvict) > 0, err
}

// readySince returns when the request became Ready. It falls back on the condition, because NVIDIA's operator
// writes the annotation only after Ready.
func (j job) readySince() time.Time {
	if since, err := time.Parse(time.RFC3339, j.request.Annotations[api.ReadyTime]); err == nil {
		return since
	}
	return j.request.Condition(api.ConditionReady).Since()
}
