package nodemaintenance

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
)

const (
	// evictionRetry is how soon a refused eviction is tried again.
	evictionRetry = 5 * time.Second
	// stuckAfter its grace period has ended, a pod that is still there is a stall.
	stuckAfter = time.Minute

	evictionRefused = "EvictionRefused"
)

// empty waits for pods and evicts them, and reports Ready only from a list in which none is left.
func (j job) empty(ctx context.Context, rules api.Rules) (plan functions.Plan, err error) {
	r := j.request
	var onNode []*pod
	if r.Spec.WaitForPodCompletion != nil || r.Spec.DrainSpec != nil {
		if onNode, err = functions.List[pod](ctx, j.view, j.podsOnNode()); err != nil {
			return plan, err
		}
	}
	waited, outlasted := j.awaitCompletion(rules, onNode)
	if waited.Wait != nil {
		return waited, nil
	}

	progress := report{phase: api.Ready, message: "The node is ready for maintenance", awaited: outlasted}
	var s survey
	if r.Spec.DrainSpec != nil {
		if s, err = j.survey(ctx, rules, onNode); err != nil {
			return plan, err
		}
		progress.drain = count(r.Status.Drain, len(onNode), names(s.doomed))
	}
	if len(s.doomed)+len(s.blocks) > 0 {
		plan = j.drain(progress, s, onNode)
	} else {
		if len(s.spared) > 0 {
			progress.message += ". Spared: " + some(names(s.spared))
		}
		plan, err = j.ready(ctx, progress)
		plan.Findings = append(plan.Findings, s.notices...)
	}
	plan.Findings = append(waited.Findings, plan.Findings...)
	return plan, err
}

// count adds to the stored counts the pods that they do not name, so that none is lost or counted twice.
func count(stored *api.DrainStatus, onNode int, remaining []string) *api.DrainStatus {
	stored = cmp.Or(stored, &api.DrainStatus{})
	evictions := int(stored.EvictionPods)
	for _, name := range remaining {
		if !slices.Contains(stored.WaitForEviction, name) {
			evictions++
		}
	}
	evictions = max(evictions, len(remaining))
	percent := 100
	if evictions > 0 {
		percent = 100 * (evictions - len(remaining)) / evictions
	}
	//nolint:gosec // These count the pods of one node.
	return &api.DrainStatus{
		TotalPods: int32(max(int(stored.TotalPods), onNode, evictions)), EvictionPods: int32(evictions),
		DrainProgress: int32(percent), WaitForEviction: remaining,
	}
}

// drain records the pods that must go, and then evicts the first wave that has any.
func (j job) drain(progress report, s survey, onNode []*pod) functions.Plan {
	r := j.request
	progress.phase, progress.stalls = api.Draining, s.blocks
	progress.message = fmt.Sprintf("%d of %d pods are left", len(s.doomed), progress.drain.EvictionPods)
	wait := j.watchPods("pods to leave", onNode)

	var evictions []functions.Change
	if len(s.blocks) == 0 {
		first := j.wave(slices.MinFunc(s.doomed, func(a, b *pod) int { return cmp.Compare(j.wave(a), j.wave(b)) }))
		for _, p := range s.doomed {
			if j.wave(p) != first || p.leaving() {
				continue
			}
			if refusal := j.view.Outcome(functions.VerbEvict, pods.Ref(p.Namespace, p.Name)).Refusal; refusal != nil {
				progress.stalls, wait.Until = append(progress.stalls, j.explainRefusal(p, refusal)), j.now.Add(evictionRetry)
			} else {
				evictions = append(evictions, functions.Evict(p, "drain node "+r.Spec.NodeName).Independently())
			}
		}
		progress.stalls = append(progress.stalls, j.overdue(s.doomed, wait)...)
	}

	plan := progress.plan(r, j.now)
	if len(evictions) > 0 {
		// A refusal stands until these have been answered, or each retry would rewrite the status twice.
		if r.Condition(api.ConditionBlocked).Reason == evictionRefused {
			progress.stalls = storedStall(r)
		}
		plan = functions.Do(append(progress.changes(r, j.now), evictions...)...)
	}
	plan.Wait = wait
	return plan
}

// overdue names the pods that should have gone by now, and ends the wait when the next one should.
func (j job) overdue(doomed []*pod, wait *functions.Wait) (stalls []functions.Finding) {
	passed := func(deadline time.Time) bool {
		if deadline.After(j.now) && (wait.Until.IsZero() || deadline.Before(wait.Until)) {
			wait.Until = deadline
		}
		return !deadline.After(j.now)
	}
	for _, p := range doomed {
		if p.leaving() && passed(p.DeletionTimestamp.Add(stuckAfter)) {
			stalls = append(stalls, functions.Warn("PodStuck", "Pod %s is still there after its grace period. Look at its finalizers, and at the node's kubelet", p))
		}
	}
	r := j.request
	if timeout := *cmp.Or(r.Spec.DrainSpec.TimeoutSeconds, new(int32)); timeout > 0 && r.Phase() == api.Draining &&
		passed(r.Condition(api.ConditionReady).LastTransitionTime.Add(time.Duration(timeout)*time.Second)) {
		stalls = append(stalls, functions.Warn("DrainTimedOut", "The drain has taken over %d s, and goes on. Still there: %s. To give up, release the request",
			timeout, some(names(doomed))))
	}
	return stalls
}

// budgetName finds the budget in the API server's words, the only place where a refusal names it.
var budgetName = regexp.MustCompile(`^The disruption budget (\S+) `)

func (j job) explainRefusal(p *pod, refusal error) functions.Finding {
	cause, _ := apierrors.StatusCause(refusal, "DisruptionBudget")
	budget := budgetName.FindStringSubmatch(cause.Message)
	switch {
	case budget == nil:
		return functions.Warn(evictionRefused, "The eviction of pod %s was refused, and is tried again: %.600s", p, refusal)
	case j.wave(p) == knativePods:
		return functions.Warn(evictionRefused, "Knative's disruption budget %s allows no eviction of pod %s. %s", budget[1], p, knativeBudgetCure(p.Namespace, budget[1]))
	default:
		return functions.Warn(evictionRefused, "The disruption budget %s allows no eviction of pod %s now. "+
			"The drain goes on when it does: add a healthy replica, or relax the budget", budget[1], p)
	}
}

func knativeBudgetCure(namespace, budget string) string {
	return fmt.Sprintf(`With minAvailable 80%%, that takes five replicas. Allow one at a time instead: `+
		`kubectl -n %s patch pdb %s --type merge -p '{"spec":{"minAvailable":null,"maxUnavailable":1}}'`, namespace, budget)
}
