package noderollout

import (
	"context"
	"slices"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// step is one part of the work on a node. run plans the next change, or says what the node waits for. It reports whether
// the step is over, and the next then runs in the same decision.
type step struct {
	name rollout.Step
	run  func(*work, context.Context) (over bool, _ error)
}

func steps() []step {
	return []step{
		{rollout.StepPrepare, (*work).prepare},
		{rollout.StepDrain, (*work).drain},
		{rollout.StepJob, (*work).runJob},
		{rollout.StepCheck, (*work).check},
		{rollout.StepVerify, (*work).verify},
		{rollout.StepUncordon, (*work).uncordon},
		{rollout.StepRecover, (*work).awaitRecovery},
		{rollout.StepRelease, (*work).release},
	}
}

// rank is a step's place in the list, or -1.
func rank(name rollout.Step) int {
	return slices.IndexFunc(steps(), func(s step) bool { return s.name == name })
}

func (w *work) before(name rollout.Step) bool { return rank(w.Step) < rank(name) }

// advance takes a node as far as it can go in this decision.
func (w *work) advance(ctx context.Context) error {
	if w.Phase == rollout.Failed {
		goesOn, err := w.attendFailure(ctx)
		if !goesOn {
			return err
		}
	}
	if w.Phase != rollout.Failing {
		if w.holds() && w.request.Is(api.ConditionFailed) && w.Step != rollout.StepRelease {
			w.recordFailure()
			return nil
		}
		if err := w.runSteps(ctx); err != nil {
			return err
		}
	}
	if w.Phase == rollout.Failing {
		w.announceFailure()
		return nil
	}
	if w.changed() && !w.before(rollout.StepJob) && w.before(rollout.StepUncordon) {
		w.guard()
	}
	return nil
}

// runSteps follows a step that sends the node to another, as one does that gives it back.
func (w *work) runSteps(ctx context.Context) error {
	w.noticeLoss()
	for !w.over && w.Phase != rollout.Failing {
		current := rank(w.Step)
		over, err := steps()[current].run(w, ctx)
		switch {
		case err != nil:
			return err
		case over && w.Step == rollout.StepRelease:
			w.over = true
		case over:
			w.Step = steps()[current+1].name
		case rank(w.Step) == current:
			return nil
		}
	}
	return nil
}

// prepare runs spec.prepare, before the node is cordoned.
func (w *work) prepare(ctx context.Context) (bool, error) {
	if w.jobStarted() {
		return w.supervise(ctx)
	}
	if w.rules != nil && w.rules.Prepare == nil {
		return w.withdrawJob(), nil
	}
	if w.mayStart() {
		return false, w.launch(ctx, w.rules.Prepare)
	}
	return false, nil
}

// needsNothing ends the work on a node whose spec.prepare has said so.
func (w *work) needsNothing() {
	if w.mark(w.marker().Done(), "node "+w.Name+" needs nothing for version "+w.Version, "NodeNeedsNothing") {
		w.Step = rollout.StepRelease
	}
}

// runJob runs spec.job on the drained node.
func (w *work) runJob(ctx context.Context) (bool, error) {
	if !w.jobStarted() {
		return false, w.startJob(ctx)
	}
	// From here on the node is at no version, or a rollback would pass it over.
	if !w.unmark() {
		return false, nil
	}
	return w.supervise(ctx)
}

// check waits until the node and its residents are healthy, while it is still cordoned.
func (w *work) check(ctx context.Context) (bool, error) {
	return w.awaitHealth(ctx, rollout.Checking, nil)
}

// verify runs spec.verify.
func (w *work) verify(ctx context.Context) (bool, error) {
	if w.jobStarted() {
		return w.supervise(ctx)
	}
	if w.rules != nil && w.rules.Verify == nil {
		return w.withdrawJob(), nil
	}
	if w.mayStart() && w.holds() {
		return false, w.launch(ctx, w.rules.Verify)
	}
	return false, nil
}

// uncordon gives a healthy node back. One that had no workloads is done already.
func (w *work) uncordon(context.Context) (bool, error) {
	if len(w.baseline().Workloads) == 0 && !w.markDone() {
		return false, nil
	}
	return w.leaveNode(), nil
}

// awaitRecovery waits for the workloads that the drain has moved. It follows the uncordon, since some may have no other
// node to go to.
func (w *work) awaitRecovery(ctx context.Context) (bool, error) {
	if workloads := w.baseline().Workloads; len(workloads) > 0 && !w.marker().On(w.node.Labels) {
		healthy, err := w.awaitHealth(ctx, rollout.Recovering, workloads)
		if !healthy || !w.markDone() {
			return false, err
		}
	}
	if w.Version == w.status.Version {
		w.status.Rolled++
		w.status.Vanished = ""
	}
	return true, nil
}

// release ends the work on a node, however far that has come.
func (w *work) release(context.Context) (bool, error) {
	if w.job != nil && !ended(w.job) {
		w.enterPhase(rollout.Releasing, "")
		w.deleteJob()
		return false, nil
	}
	return w.leaveNode(), nil
}
