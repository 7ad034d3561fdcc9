package noderollout

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// attendFailure handles a failed node, and reports whether its work goes on.
func (w *work) attendFailure(ctx context.Context) (bool, error) {
	if w.inService() && slices.Contains(ownReasons, w.Reason) {
		return w.attendFailedPrepare(), nil
	}
	// What the Job still does to the node comes before a release, a retry and a deletion.
	busy, err := w.busy(ctx)
	if err != nil {
		return false, err
	}
	r := w.request
	released := !w.holds() || r.DeletionTimestamp != nil && !w.ReleasedEarly
	cleared := !released && !r.Is(api.ConditionFailed)
	switch {
	case cleared && !w.needsNewJob():
		w.judgeAgain()
		return true, nil
	case busy:
		w.guard()
		w.warn()
	case w.lost() && w.changed() && w.Reason != nodeGone && (w.node == nil || w.Reason != nodeReplaced):
		// The request goes with its Node, and an autoscaler soon removes an empty one. That must not lift the halt.
		w.forgetNode()
	case released:
		return w.skip(), nil
	case w.node.Ready() && w.marker().On(w.node.Labels): // A person has marked it.
		w.Step = rollout.StepRelease
		return true, nil
	case cleared:
		return w.startOver(), nil
	case r.AtWork():
		w.leaveToPerson(r)
	case w.ending():
		w.over = true // Its request stays, and with that the cordon.
	case w.superseded(*w.NodeStatus) && w.allowed():
		w.do(functions.PatchStatus(api.Requests, r, "try node "+w.Name+" again, with the new version", (*api.NodeMaintenance).ClearFailure))
	default:
		w.warn()
	}
	return false, nil
}

// busy reports whether the Job still runs, or may still reboot the node.
func (w *work) busy(ctx context.Context) (busy bool, _ error) {
	switch {
	case !w.jobStarted() || w.job == nil || w.lost() || !w.node.Ready():
	case live(w.job):
		pod, err := w.readPod(ctx)
		if err != nil {
			return false, err
		}
		if w.Reason == jobNotStarted && !pod.ran() {
			w.stopJob()
		}
		busy = true
	case !ended(w.job): // The pod of a suspended Job takes time to stop.
		busy = w.job.Status.Active+*cmp.Or(w.job.Status.Terminating, new(int32)) > 0
	case w.reboots() && !w.rebooted() && !slices.Contains(ownReasons, w.Reason):
		endTime := cmp.Or(end(w.job).LastTransitionTime, w.Since)
		busy = !w.passed(endTime.Add(w.timeout()))
	}
	if busy {
		w.watchNode()
	}
	return busy, nil
}

// forgetNode puts a failure whose Node is gone on a new request, which only a person releases.
func (w *work) forgetNode() {
	if w.holds() && w.request.Is(api.ConditionFailed) {
		w.do(functions.PatchStatus(api.Requests, w.request, "node "+w.Name+" is gone", (*api.NodeMaintenance).ClearFailure))
	}
	cause, _, _ := strings.Cut(w.Message, ". ")
	w.fail(nodeGone, "%s. The node has since been removed", cause)
}

// attendFailedPrepare is attendFailure for a node that has no request.
func (w *work) attendFailedPrepare() bool {
	switch {
	case w.node == nil || w.ending():
		w.Step = rollout.StepRelease
	case w.marker().On(w.node.Labels):
		if !w.mark(w.node.Labels[w.marker().Key()], "note when node "+w.Name+" was marked", "") {
			return false
		}
		w.Step = rollout.StepRelease
	case w.Job != "" && w.job == nil || w.status.ObservedGeneration != w.stored.Generation:
		return w.startOver()
	default:
		w.warn()
		return false
	}
	return true
}

// skip gives up a failed node that someone has released.
func (w *work) skip() bool {
	marked := w.node == nil || w.marker().On(w.node.Labels)
	if !marked && !w.mark(w.marker().Skipped(), "mark node "+w.Name+" as skipped", "NodeSkipped") {
		return false
	}
	w.Step = rollout.StepRelease
	return true
}

// needsNewJob reports whether the last Job is to blame. A node that was merely late or unhealthy is judged again.
func (w *work) needsNewJob() bool {
	switch w.Reason {
	case jobFailed, jobNotStarted, nodeReplaced, nodeGone:
		return true
	case notRebooted:
		return !w.rebooted() || w.superseded(*w.NodeStatus)
	default:
		return w.superseded(*w.NodeStatus)
	}
}

func (w *work) judgeAgain() {
	if !w.before(rollout.StepUncordon) {
		w.Step = rollout.StepCheck
	}
	w.Log = ""
	w.enterPhase(rollout.Starting, "")
}

// startOver begins a new attempt. One that follows a failed spec.verify runs only that again.
func (w *work) startOver() bool {
	if w.job != nil && !ended(w.job) {
		w.deleteJob()
		return false
	}
	if w.Step != rollout.StepVerify || w.lost() || w.superseded(*w.NodeStatus) {
		w.Step = rollout.StepPrepare
	}
	if w.node == nil {
		w.Step = rollout.StepRelease
	} else {
		w.UID = w.node.UID
	}
	w.Run, w.job, w.Log = rollout.Run{}, nil, ""
	w.Retries++
	w.enterPhase(rollout.Queued, "")
	return true
}
