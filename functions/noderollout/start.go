package noderollout

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// mayStart reports whether the node may be drained, or have a Job started. If not, a node that no Job has changed is given
// back, and any other waits under its cordon.
func (w *work) mayStart() bool {
	switch {
	case !w.changed() && (!w.open() || !w.rules.Wants(w.node) || !w.status.SoakStart.IsZero()):
		if w.withdrawJob() {
			w.Step = rollout.StepRelease
		}
	case w.ending():
		w.fail(interrupted, "The rollout was deleted after Job %s had changed node %s, and before that was found healthy", w.ChangedBy, w.Name)
	case !w.open():
		if w.withdrawJob() {
			w.enterPhase(rollout.Waiting, "No Job may start now, so the node stays cordoned until the rollout goes on")
		}
	case w.outdated() && w.Step != rollout.StepVerify:
		if w.withdrawJob() {
			w.Version, w.Step = w.rules.Version, rollout.StepPrepare
			return true
		}
	default:
		return true
	}
	return false
}

// withdrawJob deletes a Job that was entered and never started, and reports whether there is none. The deletion fails if
// another replica has started the Job meanwhile, and the next decision then follows that.
func (w *work) withdrawJob() bool {
	if w.Job == "" {
		return true
	}
	w.enterPhase(rollout.Releasing, "")
	w.deleteJob()
	return false
}

func (w *work) deleteJob() {
	w.do(functions.Delete(functions.Jobs, w.job, "it must not run on node "+w.Name+" any more").Routinely())
}

// startJob starts spec.job on a node that is Ready for maintenance.
func (w *work) startJob(ctx context.Context) error {
	if !w.node.Ready() {
		w.enterPhase(rollout.Returning, "The node is not Ready, so its Job is not started")
		if w.overdue() {
			w.fail(nodeNotBack, "Node %s was not Ready for %s, so no Job was started", w.Name, w.timeout())
		}
		return nil
	}
	if w.obstructed() {
		return nil
	}
	if w.reboots() && w.node.Status.NodeInfo.BootID == "" {
		w.fail(noBootID, "Node %s reports no boot ID, so a reboot could not be seen", w.Name)
		return nil
	}
	wanted := w.wantedJob(&w.rules.Job)
	prepared, err := w.readPrepared(ctx, wanted)
	if err != nil {
		return err
	}
	// The look at the other nodes costs most, so it is left until the Job is about to be resumed.
	if prepared != nil {
		doubt, err := w.lookForHarm(ctx)
		if err != nil || !w.open() {
			return err
		}
		if doubt != "" {
			w.enterPhase(rollout.Starting, "%s", doubt)
			return nil
		}
	}
	cleared, err := w.cleared(ctx, "Job")
	if !cleared {
		return err
	}
	w.enterPhase(rollout.Starting, "")
	if w.holdForJob() {
		w.createOrResume(wanted, prepared)
	}
	return nil
}

// reboots reports whether the step's Job is to reboot the node. Once a Job is entered, edits to the spec no longer count.
func (w *work) reboots() bool {
	if w.Job != "" {
		return w.BootID != ""
	}
	return w.Step == rollout.StepJob && w.rules.Reboot
}

// obstructed reports whether the request or the rollout's other nodes keep the Job from starting.
func (w *work) obstructed() bool {
	r := w.request
	widened, _ := r.Widened()
	// Retried nodes, and those that were started under another version, can be more than the limits allow.
	changing := w.count(func(n rollout.NodeStatus) bool {
		atJob := n.Step == rollout.StepJob && n.Job != ""
		pastJob := rank(n.Step) > rank(rollout.StepJob) && n.Step != rollout.StepRelease
		return n.Name != w.Name && !failed(n) && (atJob || pastJob)
	})
	switch {
	case widened || w.uncordoned() || r.Spec.DrainSpec == nil: // node-maintenance has yet to take Ready back.
		w.enterPhase(rollout.Starting, "Waiting for the node to be drained again")
		w.expectAnswer()
		if w.uncordoned() {
			w.cordonAgain()
		}
	case w.reboots() && len(r.Joiners()) > 0:
		w.enterPhase(rollout.Starting, "The Job reboots the node, so it waits for these to leave the request: %s", api.Some(r.Joiners()))
		if w.overdue() {
			w.Blocked = "Joiners"
		}
	case w.Job == "" && changing >= max(w.limit(), 1):
		w.enterPhase(rollout.Starting, "Waiting for another node to be done")
		w.yielding++
	default:
		return false
	}
	return true
}

// launch starts spec.prepare or spec.verify.
func (w *work) launch(ctx context.Context, spec *batchv1.JobSpec) error {
	wanted := w.wantedJob(spec)
	prepared, err := w.readPrepared(ctx, wanted)
	if err == nil {
		w.enterPhase(rollout.Starting, "")
		w.createOrResume(wanted, prepared)
	}
	return err
}

// readPrepared returns the suspended Job that an earlier decision has created, or nil.
func (w *work) readPrepared(ctx context.Context, wanted *batchv1.Job) (*batchv1.Job, error) {
	if w.job != nil {
		return w.job, nil
	}
	return functions.Get[batchv1.Job](ctx, w.view, functions.Jobs.Ref(wanted.Namespace, wanted.Name))
}

// createOrResume takes the next of the three writes that start a Job.
//
// That takes three writes, because a create has no precondition, and a replica that froze could send one at any later
// time. The Job is created suspended, entered in the status, and then resumed with its resourceVersion as the
// precondition. So a late create runs nothing, and a Job that has run is known to have, even once it is deleted.
func (w *work) createOrResume(wanted, prepared *batchv1.Job) {
	if prepared == nil {
		w.create(wanted)
		return
	}
	if w.reboots() {
		w.BootID = w.node.Status.NodeInfo.BootID
	}
	w.Job, w.JobUID, w.job = prepared.Name, prepared.UID, prepared
	if started(prepared) { // The entry was restored from a backup, or entered again within a second.
		return
	}
	resume := functions.Patch(functions.Jobs, prepared, "start Job "+w.Job+" on node "+w.Name, func(job *batchv1.Job) {
		job.Spec.Suspend = new(false)
		metav1.SetMetaDataAnnotation(&job.ObjectMeta, startedAnnotation, "true")
	})
	w.starts = append(w.starts, resume.Announced("JobStarted").Independently())
	if w.request != nil {
		w.plan = w.plan.RestingOn(api.Requests, w.request)
	}
}

// create fails the node if the API server or a policy refuses the Job. The host retries other errors.
func (w *work) create(job *batchv1.Job) {
	change := functions.Create(functions.Jobs, job, "prepare the Job for node "+w.Name)
	refusal := w.view.Outcome(change.Verb, change.Target).Refusal
	if apierrors.IsInvalid(refusal) || apierrors.IsForbidden(refusal) || apierrors.IsBadRequest(refusal) {
		w.fail(jobRefused, "Job %s for node %s was refused: %.400s", job.Name, w.Name, refusal)
		return
	}
	w.do(change)
}
