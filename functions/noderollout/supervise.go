package noderollout

import (
	"cmp"
	"context"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// secondRebootTime is how long a Job that ran after an early reboot has for one of its own. shutdown -r waits a minute.
const secondRebootTime = 2 * time.Minute

// supervise follows the step's Job from its start. It reports true once that has done its work and the node is Ready.
func (w *work) supervise(ctx context.Context) (bool, error) {
	if w.Result == "" {
		if err := w.judgeJob(ctx); err != nil || w.Phase == rollout.Failing || w.Result == "" {
			return false, err
		}
	}
	if !w.node.Ready() || w.awaitsReboot() {
		w.awaitNode()
		return false, nil
	}
	w.Run, w.job = rollout.Run{}, nil
	return true, nil
}

// judgeJob sets the Job's result, fails the node, or waits.
func (w *work) judgeJob(ctx context.Context) error {
	switch {
	case w.job == nil:
		w.fail(jobFailed, "Job %s was deleted before its end was seen, so what it did on node %s is not known", w.Job, w.Name)
		return nil
	case suspended(w.job) && !ended(w.job):
		w.fail(jobFailed, "Job %s was suspended, which has ended its pod on node %s", w.Job, w.Name)
		return nil
	}
	pod := &jobPod{}
	outcome := end(w.job)
	doubtfulReboot := w.EarlyBootID != "" && w.EarlyBootID != w.BootID
	if doubtfulReboot || outcome == nil && !w.Ran || outcome != nil && outcome.Type == batchv1.JobFailed {
		var err error
		pod, err = w.readPod(ctx)
		if err != nil {
			return err
		}
		w.notePod(pod)
	}
	switch {
	case outcome != nil && outcome.Type == batchv1.JobComplete:
		w.Result = rollout.Succeeded
	case outcome != nil:
		w.judgeFailure(pod, outcome.Reason)
	case !w.node.Ready() || w.Ran && w.rebooted():
		w.awaitNode()
	default:
		w.awaitJob(pod)
	}
	return nil
}

// notePod keeps what the pod shows of the Job's start.
//
// A quick Job can reboot its node before the kubelet has reported it as Running, so a reboot under a Pending pod may be the
// Job's. If a container runs after it, that is the first run or a repeat, and a second reboot may or may not follow.
func (w *work) notePod(pod *jobPod) {
	if w.EarlyBootID != "" && pod.ranSince(w.EarlyReboot) {
		w.BootID = w.EarlyBootID
	}
	w.Ran = w.Ran || pod.ran()
	if bootID := w.node.Status.NodeInfo.BootID; !w.Ran && w.rebooted() && w.EarlyBootID != bootID {
		w.EarlyBootID, w.EarlyReboot = bootID, metav1.NewTime(w.now)
	}
}

func (w *work) judgeFailure(pod *jobPod, reason string) {
	logs := fmt.Sprintf("See kubectl -n %s logs job/%s", w.namespace, w.Job)
	culprit := pod.culprit()
	switch {
	case w.Step == rollout.StepPrepare && pod.needsNothing() && w.changed():
		w.Result = rollout.Succeeded // A Job has left the node in an unknown state, whatever this one sees.
		return
	case w.Step == rollout.StepPrepare && pod.needsNothing():
		w.needsNothing()
		return
	case reason == batchv1.JobReasonDeadlineExceeded:
		w.fail(jobFailed, "Job %s on node %s has passed its activeDeadlineSeconds of %d", w.Job, w.Name, *cmp.Or(w.job.Spec.ActiveDeadlineSeconds, new(int64)))
	case culprit != nil:
		end := culprit.State.Terminated
		w.fail(jobFailed, "Job %s has failed on node %s with exit code %d (%.60s). %s", w.Job, w.Name, end.ExitCode, end.Reason, logs)
	case !w.Ran && pod.Status.Reason != "":
		w.fail(jobNotStarted, "The kubelet of node %s has rejected the pod of Job %s (%.60s: %.300s)", w.Name, w.Job, pod.Status.Reason, pod.Status.Message)
	case w.Ran && w.reboots() && pod.Status.Reason != "Evicted":
		w.Result = rollout.CutOff
	default:
		w.fail(jobFailed, "Job %s has failed on node %s (%.100s). %s", w.Job, w.Name, cmp.Or(pod.Status.Reason, reason), logs)
	}
	w.Log = pod.log()
}

func (w *work) rebooted() bool {
	if w.BootID == "" || w.node == nil {
		return false
	}
	bootID := w.node.Status.NodeInfo.BootID
	return bootID != "" && bootID != w.BootID
}

func (w *work) awaitsReboot() bool {
	if !w.reboots() || w.rebooted() {
		return false
	}
	optional := w.Result == rollout.Succeeded && w.BootID == w.EarlyBootID
	if !optional {
		return true
	}
	w.enterPhase(rollout.Returning, "")
	return !w.passed(w.Since.Add(min(secondRebootTime, w.timeout())))
}

var runningPhases = map[rollout.Step]rollout.Phase{
	rollout.StepPrepare: rollout.Preparing, rollout.StepJob: rollout.Running, rollout.StepVerify: rollout.Verifying,
}

// awaitJob leaves a Job that runs to its own deadline.
func (w *work) awaitJob(pod *jobPod) {
	w.enterPhase(runningPhases[w.Step], "Job %s", w.Job)
	describe := fmt.Sprintf("See kubectl -n %s describe job,pod -l %s=%s", w.namespace, batchv1.JobNameLabel, w.Job)
	initialising, initialised := pod.initialising()
	if w.Ran || initialising {
		if w.overdue() {
			w.block("JobSlow", "Job %s has run for over %s. See kubectl -n %s logs job/%[1]s. If that is usual, raise nodeTimeoutSeconds", w.Job, w.timeout(), w.namespace)
		}
		return
	}
	cause := pod.stuckOn()
	if pod.Status.Phase == "" && w.passed(w.Since.Add(patience)) {
		cause = "it has no pod"
	}
	switch {
	case w.overdue() && w.passed(initialised.Add(w.timeout())):
		w.fail(jobNotStarted, "Job %s has not started on node %s within %s: %s. %s", w.Job, w.Name, w.timeout(), cmp.Or(cause, "its pod is Pending"), describe)
	case cause != "":
		w.block(jobNotStarted, "Job %s cannot start: %s. %s", w.Job, cause, describe)
	}
}

func (w *work) awaitNode() {
	var waiting, reason, failure string
	switch {
	case !w.node.Ready():
		waiting = "Waiting for the node to be Ready"
		reason, failure = nodeNotBack, "Node %[1]s did not come back within %[3]s, after Job %[2]s"
	case w.Result == "":
		waiting = "The node has rebooted. Waiting for its Job to end"
		reason, failure = nodeNotBack, "Node %[1]s has rebooted, but Job %[2]s did not end within %[3]s"
	case w.Result == rollout.Succeeded:
		waiting = "Waiting for the reboot"
		reason, failure = notRebooted, "Job %[2]s has succeeded, but node %[1]s did not reboot within %[3]s"
	default:
		waiting = "Its Job was killed. Waiting for the reboot, which may be the cause"
		reason, failure = jobFailed, "Job %[2]s was killed, and node %[1]s did not reboot within %[3]s"
	}
	w.enterPhase(rollout.Returning, "%s", waiting)
	if w.overdue() {
		w.fail(reason, failure, w.Name, w.Job, w.timeout())
	}
}
