package nodemaintenance

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

const (
	// evictionRetry is how soon a refused eviction is tried again.
	evictionRetry = 5 * time.Second
	// stuckAfter is how long past its grace period a pod may terminate before it is reported as stuck.
	stuckAfter = time.Minute
)

// waitAndDrain waits for pods to finish, and then evicts. It reports Ready only when a live list of the node's
// pods shows none left to evict.
func (j job) waitAndDrain(ctx context.Context, rules api.Rules) (plan functions.Plan, err error) {
	r := j.request
	var onNode []*pod
	if r.Spec.WaitForPodCompletion != nil || r.Spec.DrainSpec != nil {
		if onNode, err = functions.List[pod](ctx, j.view, j.podsOnNode()); err != nil {
			return plan, err
		}
	}
	waited, unfinished := j.awaitCompletion(rules, onNode)
	if waited.Wait != nil {
		return waited, nil
	}

	if plan, err = j.evictOrFinish(ctx, rules, onNode, unfinished); len(plan.Changes) > 0 {
		// Attach WaitTimedOut to the first change, so that it is reported only if the request does move on.
		plan.Changes[0].Findings = append(plan.Changes[0].Findings, waited.Findings...)
	}
	return plan, err
}

func (j job) evictOrFinish(ctx context.Context, rules api.Rules, onNode []*pod, unfinished []string) (plan functions.Plan, _ error) {
	r := j.request
	resumed, err := j.resumes(ctx)
	if err != nil {
		return plan, err
	}
	progress := report{phase: api.Ready, message: "The node is ready for maintenance", awaited: unfinished}
	if r.Spec.DrainSpec == nil {
		return j.becomeReady(progress, resumed), nil
	}
	s, err := j.classify(ctx, rules, onNode)
	if err != nil {
		return plan, err
	}
	if progress.drain = r.Status.Drain; !resumed {
		progress.drain = count(r.Status.Drain, len(onNode), names(s.toEvict))
		if len(s.toEvict)+len(s.blocks) > 0 {
			recording, err := j.recordVolumes(ctx, s.toEvict)
			plan = j.drain(ctx, progress, s, onNode)
			plan.Changes = append(recording, plan.Changes...)
			return plan, err
		}
		if until := s.record.awaitReplacements(j.now); !until.IsZero() {
			progress.phase, progress.message = api.Draining, "No pod is left, but a replacement may come back"
			plan = functions.Do(append(s.record.changes(r), progress.changes(r, j.now)...)...)
			plan.Wait = j.watchPods("replacements that may come back", onNode)
			plan.Wait.Until = until
			return plan, nil
		}
		if attached, err := j.attachedVolumes(ctx, onNode); err != nil || len(attached) > 0 {
			return j.awaitDetach(progress, attached, onNode), err
		}
	}

	if len(s.spared) > 0 {
		progress.message += ". Spared: " + api.Some(names(s.spared))
	}
	if len(s.returned) > 0 {
		progress.message += ". Came back after eviction, and spared: " + describeReturned(r, s.returned)
		s.notices = append(s.notices, functions.Warn("PodCameBack", "These pods came back after eviction, and stay on node %s during its maintenance: %s. "+
			"If they must not run there, remove that cause, or stop what makes them", r.Spec.NodeName, describeReturned(r, s.returned)).Once("comeback"))
	}
	plan = j.becomeReady(progress, resumed)
	plan.Findings = append(plan.Findings, s.notices...)
	return plan, nil
}

// resumes reports whether a request that had been Ready, and whose RequestorFailed is now cleared, can return
// to Ready without a second drain.
func (j job) resumes(ctx context.Context) (bool, error) {
	if r := j.request; r.Phase() != api.RequestorFailed || r.Annotations[api.ReadyTime] == "" {
		return false, nil
	}
	widened, err := j.widened(ctx)
	return !widened, err
}

// count updates status.drain. A remaining pod is added to evictionPods only if the stored waitForEviction does
// not name it, so that repeated decisions count each pod once.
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

// drain records the pods to evict, and then evicts those of the earliest wave that has any left.
func (j job) drain(ctx context.Context, progress report, s drainSet, onNode []*pod) functions.Plan {
	r := j.request
	progress.phase, progress.stalls = api.Draining, s.blocks
	progress.message = fmt.Sprintf("%d of %d pods are left", len(s.toEvict), progress.drain.EvictionPods)
	wait := j.watchPods("pods to leave", onNode)

	var recording, evictions []functions.Change
	if len(s.blocks) == 0 {
		budgetsOver := budgetFinder(ctx, j.view)
		first := j.wave(slices.MinFunc(s.toEvict, func(a, b *pod) int { return cmp.Compare(j.wave(a), j.wave(b)) }))
		for _, p := range s.record.refusedLast(s.toEvict) {
			if j.wave(p) != first || p.terminating() {
				continue
			}
			if refusal := j.evictionOf(p).Refusal; refusal != nil {
				progress.stalls, wait.Until = append(progress.stalls, j.explainRefusal(p, refusal, budgetsOver)), j.now.Add(evictionRetry)
			} else {
				s.record.sending(p)
				evictions = append(evictions, functions.Evict(p, "drain node "+r.Spec.NodeName).Routinely().Independently().
					Audited("Evicted", "Evicted from node %s for %s", r.Spec.NodeName, signature(r)))
			}
		}
		progress.stalls, recording = append(progress.stalls, j.overdue(s.toEvict, wait)...), s.record.changes(r)
	}

	if len(recording)+len(evictions) == 0 && j.progressCanWait(progress) {
		return functions.Plan{Wait: j.untilAllLeft(wait, s.toEvict)}
	}
	plan := progress.plan(r, j.now)
	if len(evictions) > 0 {
		// Keep the Blocked condition until these evictions are answered. Otherwise each retry would write the
		// status twice: to clear the condition, and to set it again.
		if r.Condition(api.ConditionBlocked).Reason == api.EvictionRefused {
			progress.stalls = storedStall(r)
		}
		plan = functions.Do(append(progress.changes(r, j.now), evictions...)...)
	}
	plan.Changes, plan.Wait = append(recording, plan.Changes...), wait
	return plan
}

// evictionOf returns the outcome of the pod's eviction earlier in this pass.
func (j job) evictionOf(p *pod) functions.Outcome {
	return j.view.Outcome(functions.VerbEvict, functions.Pods.Ref(p.Namespace, p.Name))
}

// overdue reports pods that are stuck terminating, and a drain past its timeout. It also makes the wait end no
// later than the next such deadline.
func (j job) overdue(toEvict []*pod, wait *functions.Wait) (stalls []functions.Finding) {
	passed := func(deadline time.Time) bool {
		if deadline.After(j.now) && (wait.Until.IsZero() || deadline.Before(wait.Until)) {
			wait.Until = deadline
		}
		return !deadline.After(j.now)
	}
	for _, p := range toEvict {
		if p.terminating() && passed(p.DeletionTimestamp.Add(stuckAfter)) {
			stalls = append(stalls, functions.Warn("PodStuck", "Pod %s is still there after its grace period. Look at its finalizers, and at the node's kubelet", p).Once("stuck"))
		}
	}
	if timeout, deadline := drainDeadline(j.request); !deadline.IsZero() && passed(deadline) {
		stalls = append(stalls, functions.Warn("DrainTimedOut", "The drain has taken over %d s, and goes on. Still there: %s. To give up, release the request",
			timeout/time.Second, api.Some(names(toEvict))).Once("timeout"))
	}
	return stalls
}

// drainDeadline returns the drain's timeout and when it ends. That time is zero if there is no timeout, or no drain yet.
func drainDeadline(r *api.NodeMaintenance) (timeout time.Duration, deadline time.Time) {
	if timeout = time.Duration(*cmp.Or(r.Spec.DrainSpec.TimeoutSeconds, new(int32))) * time.Second; timeout > 0 && r.Phase() == api.Draining {
		deadline = r.Condition(api.ConditionReady).Since().Add(timeout)
	}
	return timeout, deadline
}
