package noderollout

import (
	"cmp"
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

const (
	noAnswerYet = "No word from node-maintenance yet"
	// patience is how long something that usually passes by itself may last before it counts as blocking.
	patience = 30 * time.Second
)

// drain gets the node Ready for maintenance.
func (w *work) drain(ctx context.Context) (bool, error) {
	if !w.mayStart() || w.Step != rollout.StepDrain {
		return false, nil
	}
	if err := w.refreshBaseline(ctx); err != nil {
		return false, err
	}
	r := w.request
	switch {
	case r == nil:
		return false, w.askForNode(ctx)
	case r.AtWork() && (len(r.LateJoiners()) > 0 || r.DeletionTimestamp != nil && !w.ReleasedEarly):
		w.reopen(r)
	case !w.holds():
		w.enterPhase(rollout.Queued, "Its request is being released. It files another once that has gone")
		w.expectAnswer()
	case r.Spec.DrainSpec == nil && w.gated():
		return false, w.passGates(ctx)
	case w.reshape():
		return false, w.followRequest(ctx)
	case r.Is(api.ConditionReady):
		return true, nil
	case w.drainTimedOut():
		w.postpone()
	default:
		return false, w.followRequest(ctx)
	}
	return false, nil
}

func (w *work) askForNode(ctx context.Context) error {
	cleared, err := w.cleared(ctx, "request")
	if cleared {
		w.enterPhase(rollout.Queued, noAnswerYet)
		w.ReleasedEarly = false
		w.file(w.shape)
	}
	return err
}

// gated reports whether requests are filed with no drainSpec. One may queue for hours and is drained as soon as it is
// admitted, so that is the only way to ask the gates just before the drain.
func (w *work) gated() bool { return len(w.rules.Gates) > 0 }

// passGates adds the drainSpec to a request whose node is cordoned.
func (w *work) passGates(ctx context.Context) error {
	if w.reshape() || !w.request.Is(api.ConditionReady) {
		return w.followRequest(ctx)
	}
	cleared, err := w.cleared(ctx, "drain")
	switch {
	case cleared:
		w.enterPhase(rollout.Draining, "The gates are open")
		w.do(functions.Patch(api.Requests, w.request, "have node "+w.Name+" drained", func(r *api.NodeMaintenance) {
			r.Spec.DrainSpec = w.rules.DrainSpec
		}))
	case w.Phase != rollout.Waiting || w.changed():
	case w.Blocked == gateUnreadable && !w.passed(w.Since.Add(patience)): // One failed read is not worth the slot.
	default:
		w.leaveRequest(w.request)
	}
	return err
}

// followRequest shows how far node-maintenance has come, and what holds it up.
func (w *work) followRequest(ctx context.Context) error {
	r := w.request
	phase := rollout.Queued
	if r.HoldsSlot() {
		phase = rollout.Draining
	}
	w.enterPhase(phase, "%.300s", cmp.Or(r.Detail(), noAnswerYet))
	stall := r.Condition(api.ConditionBlocked)
	switch {
	case r.Phase() == api.RequestorFailed: // node-maintenance has yet to see that the failure is cleared.
	case r.Is(api.ConditionBlocked):
		if stall.Reason != api.EvictionRefused || w.passed(stall.Since().Add(patience)) {
			w.block(stall.Reason, "%.600s", stall.Message)
		}
	case r.Detail() == "":
		w.expectAnswer()
	case phase == rollout.Queued && w.count(func(n rollout.NodeStatus) bool { return !n.Phase.Dormant() }) == 0:
		return w.explainQueue(ctx)
	}
	return nil
}

// expectAnswer is for a phase that node-maintenance should end within moments.
func (w *work) expectAnswer() {
	if w.passed(w.Since.Add(2 * patience)) {
		w.block("NoAnswer", "node-maintenance has not answered the request. Run clusterfn doctor node-maintenance")
	}
}

// explainQueue is for a rollout that waits for others' slots.
func (w *work) explainQueue(ctx context.Context) error {
	var failed []string
	moving := false
	for r, err := range functions.Rows(ctx, w.view, functions.Query{Kind: api.Requests, Columns: api.RowColumns}, api.FromRow) {
		switch {
		case err != nil:
			return err
		case r.Phase() == api.RequestorFailed:
			failed = append(failed, fmt.Sprintf("%s (requestor %s)", r.Spec.NodeName, r.Spec.RequestorID))
		case r.HoldsSlot() || r.Is(api.ConditionClaimed):
			moving = true
		}
	}
	switch {
	case len(failed) > 0 && !moving:
		w.block("SlotHeldByFailure", "%s. These have failed, and keep their slots until they are retried or released: %s", w.Message, api.Some(failed))
	case w.now.Sub(w.Since.Time) >= w.timeout(): // A sweep notices this, since a queue is no reason to stay awake.
		w.block("NoSlot", "%s. See clusterfn maintenance status", w.Message)
	}
	return nil
}

func (w *work) drainTimeout() time.Duration {
	return time.Duration(w.rules.DrainTimeoutSeconds) * time.Second
}

func (w *work) drainTimedOut() bool {
	if w.drainTimeout() == 0 || w.changed() || w.request.Phase() != api.Draining {
		return false
	}
	return w.passed(w.request.Condition(api.ConditionReady).Since().Add(w.drainTimeout()))
}

// postpone gives the node back for at least as long as its drain has taken.
func (w *work) postpone() {
	if !w.withdrawJob() {
		return
	}
	cause := fmt.Sprintf("%.300s", w.request.Detail())
	w.status.Postponed = append(w.status.Postponed, rollout.Postponement{Name: w.Name, Until: metav1.NewTime(w.now.Add(w.drainTimeout())), Cause: cause})
	w.report(functions.Warn("DrainPostponed", "Node %s was not drained within %s, so it is given back and tried again last: %s", w.Name, w.drainTimeout(), cause))
	w.Step = rollout.StepRelease
}
