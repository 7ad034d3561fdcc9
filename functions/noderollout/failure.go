package noderollout

import (
	"cmp"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// The reasons with which a rollout sets RequestorFailed.
const (
	jobFailed         = "JobFailed"
	jobRefused        = "JobRefused"
	jobNotStarted     = "JobNotStarted"
	nodeNotBack       = "NodeNotBack"
	nodeReplaced      = "NodeReplaced"
	nodeGone          = "NodeGone"
	notRebooted       = "NotRebooted"
	noBootID          = "NoBootID"
	nodeUnhealthy     = "NodeUnhealthy"
	workloadUnhealthy = "WorkloadUnhealthy"
	relapsed          = "Relapsed"
	interrupted       = "Interrupted"
)

var ownReasons = []string{
	jobFailed, jobRefused, jobNotStarted, nodeNotBack, nodeReplaced, nodeGone, notRebooted, noBootID, nodeUnhealthy, workloadUnhealthy, relapsed, interrupted,
}

func failed(n rollout.NodeStatus) bool {
	return n.Phase == rollout.Failing || n.Phase == rollout.Failed
}

// fail stores a failure in the entry first, since its evidence may not last.
func (w *work) fail(reason, format string, args ...any) {
	w.enterPhase(rollout.Failing, format, args...)
	w.Reason, w.Healthy = reason, nil
}

// inService reports whether the node has failed before it was cordoned. It then gets no request.
func (w *work) inService() bool { return w.Step == rollout.StepPrepare && !w.changed() && !w.holds() }

// announceFailure sets RequestorFailed on the node's request. The phase Failed follows only once a decision has seen that,
// so a Failed entry whose request lacks the condition always means that someone has cleared it.
func (w *work) announceFailure() {
	if w.Reason == jobNotStarted && live(w.job) {
		w.stopJob()
		return
	}
	if (w.changed() || w.marker().On(w.nodeLabels())) && !w.unmark() {
		return
	}
	r := w.request
	switch {
	case w.inService():
		w.enterFailed(w.Reason, w.Message, w.prepareCure())
	case r == nil:
		w.file(func(*api.NodeMaintenance) {})
	case r.Ending():
	case !w.holds(): // Joiners keep a request that the rollout has left.
		w.holdForJob()
	case !r.Is(api.ConditionFailed):
		w.ReleasedEarly = r.DeletionTimestamp != nil
		w.do(functions.PatchStatus(api.Requests, r, w.Message, func(r *api.NodeMaintenance) { r.Fail(w.Reason, w.Message, w.now) }))
	default:
		w.recordFailure()
	}
}

func (w *work) nodeLabels() map[string]string { return cmp.Or(w.node, &rollout.Node{}).Labels }

// stopJob keeps a Job that has not started from doing so unwatched, once the cause is cured.
func (w *work) stopJob() {
	w.do(functions.Patch(functions.Jobs, w.job, "suspend Job "+w.Job+", which has not started", func(job *batchv1.Job) { job.Spec.Suspend = new(true) }))
}

// recordFailure also takes a failure that a person or a joiner has set.
func (w *work) recordFailure() {
	failure := w.request.Condition(api.ConditionFailed)
	cause := fmt.Sprintf("%.900s", failure.Message)
	if !slices.Contains(ownReasons, failure.Reason) {
		cause = fmt.Sprintf("The request for node %s was marked as failed: %s", w.Name, cause)
	}
	w.ReleasedEarly = w.ReleasedEarly || w.Phase != rollout.Failing && w.request.DeletionTimestamp != nil
	w.enterFailed(failure.Reason, cause, fmt.Sprintf("To retry: clusterfn maintenance fail %s --clear --requestor %s. "+
		"To skip the node: clusterfn maintenance release %[1]s --requestor %[2]s", w.Name, rollout.RequestorID(w.key.Name)))
}

func (w *work) prepareCure() string {
	retry := "edit the rollout"
	if w.job != nil {
		retry += fmt.Sprintf(", or run kubectl -n %s delete job %s", w.namespace, w.Job)
	} else {
		w.Run = rollout.Run{}
	}
	return fmt.Sprintf("The node is still in service. To retry: %s. To skip the node: kubectl label --overwrite node %s %s=%s", retry, w.Name, w.marker().Key(), w.marker().Skipped())
}

func (w *work) enterFailed(reason, cause, cure string) {
	w.enterPhase(rollout.Failed, "%s. %s", cause, cure)
	w.Reason, w.Healthy = reason, nil
	w.status.LastFailure = &rollout.Failure{Node: w.Name, Version: w.Version, Message: cause, Log: w.Log}
	w.warn()
}

func (w *work) warn() { w.report(functions.Warn("NodeFailed", "%s", w.Message)) }

// superseded reports whether a new version is about to retry the node.
func (d *decision) superseded(n rollout.NodeStatus) bool {
	return d.rules != nil && n.Version != d.rules.Version && slices.Contains(ownReasons, n.Reason) && n.Reason != nodeGone
}
