package noderollout

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// supervise follows a node from the start of its Job until it is marked, or has failed.
//
// A reboot ends a Job in any of several ways, and the kubelet may report that before it stops or after it is back. So
// with a reboot only the boot ID counts, and a failed Job is a failure only once the node has had its time.
func (w *work) supervise(ctx context.Context) error {
	jobOver := w.job == nil || ended(w.job) || suspended(w.job)
	if !jobOver && w.rebooted() {
		state, err := w.readPodState(ctx)
		if err != nil {
			return err
		}
		if jobOver = state == podOver; state == podNotStarted {
			w.BootID = w.node.Status.NodeInfo.BootID // That reboot was not the Job's.
		}
	}
	switch {
	case jobOver && !w.reboots() && !succeeded(w.job):
		w.failJob()
	case jobOver && w.node.Ready() && (w.rebooted() || !w.reboots()):
		w.finish()
	case !jobOver && w.node.Ready() && !w.rebooted():
		return w.awaitJob(ctx)
	default:
		w.awaitNode(jobOver)
	}
	return nil
}

func (w *work) rebooted() bool {
	if w.BootID == "" || w.node == nil {
		return false
	}
	bootID := w.node.Status.NodeInfo.BootID
	return bootID != "" && bootID != w.BootID
}

// finish marks the node, and releases it only once a decision has seen the mark.
func (w *work) finish() {
	if mark := w.setMark(w.mark().Done(), "mark node "+w.Name+" as at version "+w.Version); mark.Empty() {
		w.release()
	} else {
		w.do(mark.Announced("NodeDone"))
	}
}

// awaitJob sets no limit on a Job that runs. One whose pod is refused, or cannot pull its image, would never end.
func (w *work) awaitJob(ctx context.Context) error {
	w.enterPhase(rollout.Running, "Job %s", w.Job)
	if w.overdue() {
		if state, err := w.readPodState(ctx); err != nil {
			return err
		} else if state == podNotStarted {
			w.fail(jobNotStarted, "Job %s has started no pod on node %s within %s. See kubectl -n %s describe job,pod -l %s=%[1]s",
				w.Job, w.Name, w.timeout(), w.namespace, batchv1.JobNameLabel)
			return nil
		}
	}
	w.keepRequest()
	return nil
}

func (w *work) awaitNode(jobOver bool) {
	switch {
	case !w.node.Ready():
		w.enterPhase(rollout.Returning, "Waiting for the node to be Ready")
	case !jobOver:
		w.enterPhase(rollout.Returning, "The node has rebooted. Waiting for Job %s to end", w.Job)
	case succeeded(w.job):
		w.enterPhase(rollout.Returning, "Waiting for the reboot")
	default:
		w.enterPhase(rollout.Returning, "Job %s did not succeed. Waiting for the reboot, which may be the cause", w.Job)
	}
	switch {
	case !w.overdue():
		w.keepRequest()
	case !w.node.Ready():
		w.fail(nodeNotBack, "Node %s did not come back within %s, after Job %s", w.Name, w.timeout(), w.Job)
	case !jobOver:
		w.fail(nodeNotBack, "Node %s has rebooted, but Job %s did not end within %s", w.Name, w.Job, w.timeout())
	case succeeded(w.job):
		w.fail(notRebooted, "Job %s has succeeded, but node %s did not reboot within %s", w.Job, w.Name, w.timeout())
	default:
		w.failJob()
	}
}

func (w *work) failJob() {
	switch {
	case w.job == nil:
		w.fail(jobFailed, "Job %s was deleted before its end was seen, so what it did on node %s is not known", w.Job, w.Name)
	case !ended(w.job):
		w.fail(jobFailed, "Job %s was suspended, which has ended its pod on node %s", w.Job, w.Name)
	default:
		w.fail(jobFailed, "Job %s has failed on node %s (%.100s). See kubectl -n %s logs job/%[1]s", w.Job, w.Name, condition(w.job, batchv1.JobFailed).Reason, w.namespace)
	}
}

// keepRequest asks for the node again if its request was deleted in mid-work. That is only for the cordon, and so has no
// drain and no window.
func (w *work) keepRequest() {
	if w.request == nil {
		w.file(neverExpire)
	}
}
