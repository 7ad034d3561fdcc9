package noderollout

import (
	"fmt"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// The reasons with which a rollout sets RequestorFailed.
const (
	jobFailed     = "JobFailed"
	jobRefused    = "JobRefused"
	jobNotStarted = "JobNotStarted"
	nodeNotBack   = "NodeNotBack"
	notRebooted   = "NotRebooted"
	noBootID      = "NoBootID"
)

var ownReasons = []string{jobFailed, jobRefused, jobNotStarted, nodeNotBack, notRebooted, noBootID}

// fail sets RequestorFailed on the node's request. The status follows only once a decision has seen that, so a Failed
// entry whose request lacks the condition always means that someone has cleared it.
func (w *work) fail(reason, format string, args ...any) {
	cause := fmt.Sprintf(format, args...)
	w.failing++
	switch {
	case w.ending():
		w.report(functions.Warn(reason, "%s. The rollout is deleted, so the node is released all the same", cause))
		w.release()
	case w.holds():
		w.do(functions.PatchStatus(api.Requests, w.request, cause, func(r *api.NodeMaintenance) { r.Fail(reason, cause, w.now) }))
	default:
		w.keepRequest()
	}
}

// recordFailure also takes a failure that a person or a joiner has set.
func (w *work) recordFailure() {
	failure := w.request.Condition(api.ConditionFailed)
	cause := fmt.Sprintf("%.600s", failure.Message)
	if !slices.Contains(ownReasons, failure.Reason) {
		cause = fmt.Sprintf("The request for node %s was marked as failed: %s", w.Name, cause)
	}
	w.enterPhase(rollout.Failed, "%s. To retry: clusterfn maintenance fail %s --clear --requestor %s. To skip the node: clusterfn maintenance release %[2]s --requestor %[3]s",
		cause, w.Name, rollout.RequestorID(w.key.Name))
	w.Reason = failure.Reason
	w.warn()
}

func (w *work) warn() { w.report(functions.Warn("NodeFailed", "%s", w.Message)) }

// recover handles a failed node, and reports whether its work goes on.
func (w *work) recover() bool {
	ours := slices.Contains(ownReasons, w.Reason)
	outdated := ours && w.rules != nil && w.Version != w.rules.Version
	switch {
	case w.ending() && ours, w.node.Ready() && w.mark().On(w.node.Labels):
		w.release()
	case w.ending(): // Its Job may still run.
		w.enterPhase(rollout.Starting, "")
		return true
	case !w.holds():
		w.skip()
	case !w.request.Is(api.ConditionFailed):
		return w.retry(outdated)
	case outdated && w.allowed():
		w.do(functions.PatchStatus(api.Requests, w.request, "try node "+w.Name+" again, with the new version", (*api.NodeMaintenance).ClearFailure))
	default:
		w.warn()
	}
	return false
}

// skip gives up a failed node that someone has released.
func (w *work) skip() {
	if w.node == nil || w.mark().On(w.node.Labels) {
		w.release()
		return
	}
	w.do(w.setMark(w.mark().Skipped(), "mark node "+w.Name+" as skipped").Announced("NodeSkipped"))
}

// retry follows a cleared failure. It runs a new Job only if the last one is to blame: a node that was merely late is
// judged again.
func (w *work) retry(outdated bool) bool {
	if outdated || w.Reason == jobFailed || w.Reason == jobNotStarted || w.Reason == notRebooted && !w.rebooted() {
		if w.job != nil && !ended(w.job) {
			w.deleteJob()
			return false
		}
		w.Retries, w.Job, w.JobUID, w.BootID, w.job = w.Retries+1, "", "", "", nil
	}
	w.enterPhase(rollout.Starting, "")
	return true
}
