package nodemaintenance

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
)

const (
	// evictionRetry is how soon a refused eviction is tried again.
	evictionRetry = 5 * time.Second
	// stuckAfter its grace period has ended, a pod that is still there is a stall.
	stuckAfter = time.Minute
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

	if plan, err = j.evictOrFinish(ctx, rules, onNode, outlasted); len(plan.Changes) > 0 {
		// The first change is the one by which the request goes on.
		plan.Changes[0].Findings = append(plan.Changes[0].Findings, waited.Findings...)
	}
	return plan, err
}

func (j job) evictOrFinish(ctx context.Context, rules api.Rules, onNode []*pod, outlasted []string) (plan functions.Plan, _ error) {
	r := j.request
	resumed, err := j.resumes(ctx)
	if err != nil {
		return plan, err
	}
	progress := report{phase: api.Ready, message: "The node is ready for maintenance", awaited: outlasted}
	if r.Spec.DrainSpec == nil {
		return j.becomeReady(progress, resumed), nil
	}
	s, err := j.survey(ctx, rules, onNode)
	if err != nil {
		return plan, err
	}
	if progress.drain = r.Status.Drain; !resumed {
		progress.drain = count(r.Status.Drain, len(onNode), names(s.doomed))
		if len(s.doomed)+len(s.blocks) > 0 {
			return j.drain(ctx, progress, s, onNode), nil
		}
		if until := s.record.awaitReplacements(j.now); !until.IsZero() {
			progress.phase, progress.message = api.Draining, "No pod is left, but a replacement may come back"
			plan = functions.Do(append(s.record.changes(r), progress.changes(r, j.now)...)...)
			plan.Wait = j.watchPods("replacements that may come back", onNode)
			plan.Wait.Until = until
			return plan, nil
		}
	}

	if len(s.spared) > 0 {
		progress.message += ". Spared: " + some(names(s.spared))
	}
	if len(s.returned) > 0 {
		progress.message += ". Came back after eviction, and spared: " + comebacks(r, s.returned)
		s.notices = append(s.notices, functions.Warn("PodCameBack", "These pods came back after eviction, and stay on node %s during its maintenance: %s. "+
			"If they must not run there, remove that cause, or scale their controller down", r.Spec.NodeName, comebacks(r, s.returned)).Once("comeback"))
	}
	plan = j.becomeReady(progress, resumed)
	plan.Findings = append(plan.Findings, s.notices...)
	return plan, nil
}

// resumes reports whether the request goes back to Ready, with no second drain, from a failure that was cleared.
func (j job) resumes(ctx context.Context) (bool, error) {
	if r := j.request; r.Phase() != api.RequestorFailed || r.Annotations[api.ReadyTime] == "" {
		return false, nil
	}
	widened, err := j.widened(ctx)
	return !widened, err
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
func (j job) drain(ctx context.Context, progress report, s survey, onNode []*pod) functions.Plan {
	r := j.request
	progress.phase, progress.stalls = api.Draining, s.blocks
	progress.message = fmt.Sprintf("%d of %d pods are left", len(s.doomed), progress.drain.EvictionPods)
	wait := j.watchPods("pods to leave", onNode)

	var recording, evictions []functions.Change
	if len(s.blocks) == 0 {
		budgetsOver := budgetFinder(ctx, j.view)
		first := j.wave(slices.MinFunc(s.doomed, func(a, b *pod) int { return cmp.Compare(j.wave(a), j.wave(b)) }))
		for _, p := range s.record.refusedLast(s.doomed) {
			if j.wave(p) != first || p.leaving() {
				continue
			}
			if refusal := j.evictionOf(p).Refusal; refusal != nil {
				progress.stalls, wait.Until = append(progress.stalls, j.explainRefusal(p, refusal, budgetsOver)), j.now.Add(evictionRetry)
			} else {
				s.record.sending(p)
				evictions = append(evictions, functions.Evict(p, "drain node "+r.Spec.NodeName).Independently())
			}
		}
		progress.stalls, recording = append(progress.stalls, j.overdue(s.doomed, wait)...), s.record.changes(r)
	}

	plan := progress.plan(r, j.now)
	if len(evictions) > 0 {
		// A refusal stands until these have been answered, or each retry would rewrite the status twice.
		if r.Condition(api.ConditionBlocked).Reason == evictionRefused {
			progress.stalls = storedStall(r)
		}
		plan = functions.Do(append(progress.changes(r, j.now), evictions...)...)
	}
	plan.Changes, plan.Wait = append(recording, plan.Changes...), wait
	return plan
}

// evictionOf says what became of the pod's eviction in this pass.
func (j job) evictionOf(p *pod) functions.Outcome {
	return j.view.Outcome(functions.VerbEvict, pods.Ref(p.Namespace, p.Name))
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
			stalls = append(stalls, functions.Warn("PodStuck", "Pod %s is still there after its grace period. Look at its finalizers, and at the node's kubelet", p).Once("stuck"))
		}
	}
	r := j.request
	if timeout := *cmp.Or(r.Spec.DrainSpec.TimeoutSeconds, new(int32)); timeout > 0 && r.Phase() == api.Draining &&
		passed(r.Condition(api.ConditionReady).Since().Add(time.Duration(timeout)*time.Second)) {
		stalls = append(stalls, functions.Warn("DrainTimedOut", "The drain has taken over %d s, and goes on. Still there: %s. To give up, release the request",
			timeout, some(names(doomed))).Once("timeout"))
	}
	return stalls
}
