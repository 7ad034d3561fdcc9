package nodemaintenance

import (
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// nodeWatchTime is how long after its creation a request watches for its missing Node. After that only the
// sweep checks, so that a misspelt name does not keep the function's pod running.
const nodeWatchTime = 10 * time.Minute

// job holds the inputs of one decision about one request.
type job struct {
	settings
	view    functions.View
	now     time.Time
	request *api.NodeMaintenance
}

// decideRequest reconciles one request.
//
// A write to the Node or the MachineConfigPool has a precondition on that object's resourceVersion, not on the
// request's. So a plan with such a write rests on the request, which the host reads again
// first. A release can still begin after that read. But every release patches the Node and
// the pool (see lastReleased), so a cordon or pause that arrives after it fails with a conflict. An eviction
// has only a UID precondition, and a late release does not stop it.
func (s settings) decideRequest(ctx context.Context, view functions.View, key functions.Ref) (functions.Plan, error) {
	request, err := functions.Subject[api.NodeMaintenance](ctx, view)
	if request == nil {
		return functions.Plan{}, err
	}
	plan, err := job{s, view, view.Now(), request}.decide(ctx)
	if err != nil || !slices.ContainsFunc(plan.Changes, func(c functions.Change) bool { return c.Target != key }) {
		return plan, err
	}
	return plan.RestingOn(api.Requests, request), nil
}

func (j job) decide(ctx context.Context) (functions.Plan, error) {
	switch r := j.request; {
	case r.Ending():
		plan, err := j.release(ctx)
		return plan.Otherwise("released already"), err
	case r.Phase() == api.Pending:
		plan, err := j.enqueue(ctx)
		plan.Idle = functions.Idle{Reason: "queued", Detail: r.Condition(api.ConditionReady).Message}
		return plan, err
	default:
		return j.prepare(ctx)
	}
}

func (j job) readNode(ctx context.Context) (*node, error) {
	return functions.Get[node](ctx, j.view, functions.Nodes.Ref("", j.request.Spec.NodeName))
}

// prepare takes the next step for an admitted request: pause the pool, cordon, wait for pods, drain. Until the
// request is Ready, each call checks the cordon and the pods again, whatever its phase.
func (j job) prepare(ctx context.Context) (functions.Plan, error) {
	r := j.request
	n, err := j.readNode(ctx)
	if err != nil {
		return functions.Plan{}, err
	}
	if r.Phase() == api.Ready && n != nil {
		plan, err := j.stayReady(ctx, n)
		return plan.Otherwise("Ready, until its holders release it"), err
	}
	if changes := addFinalizerAndOwner(r, n); changes != nil && r.Phase() != api.Ready {
		return functions.Do(changes...), nil
	}
	if n == nil {
		return j.awaitNode(), nil
	}
	rules, err := r.Rules()
	if err != nil {
		return unfitReport(r, invalidSpec(err)).plan(r, j.now), nil
	}
	if j.missedItsTime(n) {
		return j.giveSlotBack(), nil
	}
	if r.Phase() == api.Scheduled && r.Annotations[api.WasUnschedulable] == "" {
		if plan, needed, err := j.pausePool(ctx, n); needed || err != nil {
			return plan, err
		}
	}
	if changes := j.secure(n); changes != nil {
		return functions.Do(changes...), nil
	}
	if j.failed() && r.Phase() == api.RequestorFailed {
		return j.failure().plan(r, j.now), nil // Evict nothing while people investigate the failure.
	}
	return j.waitAndDrain(ctx, rules)
}

func ownedByNode(r *api.NodeMaintenance) bool {
	return slices.ContainsFunc(r.OwnerReferences, func(owner metav1.OwnerReference) bool { return functions.Nodes.Is(owner) })
}

// addFinalizerAndOwner adds the finalizer, and an owner reference to the Node, if they are missing. n may be
// nil.
func addFinalizerAndOwner(r *api.NodeMaintenance, n *node) []functions.Change {
	adopt := n != nil && !ownedByNode(r)
	if r.HasFinalizer() && !adopt {
		return nil
	}
	return []functions.Change{functions.Patch(api.Requests, r, "take charge of the request", func(r *api.NodeMaintenance) {
		if !r.HasFinalizer() {
			r.Finalizers = append(r.Finalizers, api.Finalizer)
		}
		if adopt {
			r.OwnerReferences = append(r.OwnerReferences, metav1.OwnerReference{APIVersion: functions.Nodes.APIVersion, Kind: functions.Nodes.Name, Name: n.Name, UID: n.UID})
		}
	})}
}

func (j job) awaitNode() functions.Plan {
	r := j.request
	plan := unfitReport(r, missingNode(r)).plan(r, j.now)
	plan.Wait = &functions.Wait{For: "its node to exist"}
	if until := r.CreationTimestamp.Add(nodeWatchTime); j.now.Before(until) && r.Spec.NodeName != "" {
		plan.Wait.Watch, plan.Wait.Until = []functions.Query{where(functions.Nodes, "metadata.name", r.Spec.NodeName)}, until
	}
	return plan
}

func missingNode(r *api.NodeMaintenance) functions.Finding {
	if r.Spec.NodeName == "" {
		return functions.Warn(api.InvalidSpec, "The request has no spec.nodeName. Delete it, and make one that names a node")
	}
	return functions.Warn(api.NodeNotFound, "There is no node %.253q. The request goes on when there is; if the name is wrong, delete it", r.Spec.NodeName)
}

func invalidSpec(err error) functions.Finding {
	return functions.Warn(api.InvalidSpec, "%.800s. Correct the request", err)
}

const unfitMessage = "The request cannot be served as it stands"

// unfitReport reports a request as Blocked by its spec, its time or a missing Node. It keeps the phase, so that the
// request neither gains nor loses a slot, except that Ready becomes Draining.
func unfitReport(r *api.NodeMaintenance, stall functions.Finding) report {
	phase := r.Phase()
	if phase == api.Ready {
		phase = api.Draining
	}
	return reportOn(r, phase, unfitMessage, stall)
}
