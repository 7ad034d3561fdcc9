package noderollout

import (
	"context"
	"encoding/json"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

const (
	// requestLabel on a Job has the UID of the request under which it runs.
	requestLabel = "clusterfn.dev/request"
	// startedAnnotation on a Job keeps one that someone has suspended from being started a second time.
	startedAnnotation = "clusterfn.dev/started"
)

// start runs the Job on a node that is Ready for maintenance.
//
// That takes three writes, because a create has no precondition, and a replica that froze could send one at any later
// time. The Job is created suspended, entered in the status, and then resumed with its resourceVersion as the
// precondition. So a late create runs nothing, and a Job that has run is known to have, even once it is deleted.
func (w *work) start(ctx context.Context) (err error) {
	if !w.node.Ready() {
		if w.enterPhase(rollout.Returning, "The node is not Ready, so its Job is not started"); w.overdue() {
			w.fail(nodeNotBack, "Node %s was not Ready for %s, so no Job was started", w.Name, w.timeout())
		}
		return nil
	}
	if obstacle := w.obstacle(); obstacle != "" {
		w.enterPhase(rollout.Starting, "%s", obstacle)
		return nil
	}
	w.enterPhase(rollout.Starting, "")
	bootID := w.node.Status.NodeInfo.BootID
	if w.reboots() && bootID == "" {
		w.fail(noBootID, "Node %s reports no boot ID, so a reboot could not be seen", w.Name)
		return nil
	}
	if w.reboots() && w.request.Annotations[api.Exclusive] != "true" {
		w.do(functions.Patch(api.Requests, w.request, "close the request to joiners", func(r *api.NodeMaintenance) {
			metav1.SetMetaDataAnnotation(&r.ObjectMeta, api.Exclusive, "true")
		}))
		return nil
	}
	if w.job == nil {
		wanted := w.wantedJob()
		if w.job, err = functions.Get[batchv1.Job](ctx, w.view, functions.Jobs.Ref(wanted.Namespace, wanted.Name)); err != nil {
			return err
		} else if w.job == nil {
			w.create(wanted)
			return nil
		}
	}
	if w.reboots() {
		w.BootID = bootID
	}
	w.Job, w.JobUID = w.job.Name, w.job.UID
	w.do(functions.Patch(functions.Jobs, w.job, "start Job "+w.Job+" on node "+w.Name, func(job *batchv1.Job) {
		job.Spec.Suspend = new(false)
		metav1.SetMetaDataAnnotation(&job.ObjectMeta, startedAnnotation, "true")
	}).Announced("JobStarted"))
	w.plan = w.plan.RestingOn(api.Requests, w.request)
	return nil
}

// reboots reports whether the node's Job is to reboot it. Once a Job is entered, edits to the spec no longer count.
func (w *work) reboots() bool {
	if w.Job != "" {
		return w.BootID != ""
	}
	return w.rules.Reboot
}

// obstacle says why the Job cannot start yet, or is empty.
func (w *work) obstacle() string {
	if w.rules == nil {
		return "The rollout's spec is invalid"
	}
	r := w.request
	// In these two cases node-maintenance has yet to take Ready back.
	widened, _ := r.Widened()
	uncordoned := r.Annotations[api.WasUnschedulable] != "" && !w.node.Spec.Unschedulable
	// Retried nodes can be more than the concurrency.
	running := w.count(func(n rollout.NodeStatus) bool {
		return n.Name != w.Name && n.Job != "" && n.Phase != rollout.Failed && n.Phase != rollout.Releasing
	})
	switch {
	case widened || uncordoned || r.Spec.DrainSpec == nil:
		return "Waiting for the node to be drained again"
	case w.reboots() && len(r.Spec.AdditionalRequestors) > 0:
		return "The Job reboots the node, so it waits for these to leave the request: " + api.Some(r.Spec.AdditionalRequestors)
	case w.Job == "" && running >= int(w.rules.Concurrency):
		return "Waiting for another node's Job to end"
	default:
		return ""
	}
}

// create fails the node if the API server or a policy refuses the Job. The host retries other errors.
func (w *work) create(job *batchv1.Job) {
	change := functions.Create(functions.Jobs, job, "prepare the Job for node "+w.Name)
	if refusal := w.view.Outcome(change.Verb, change.Target).Refusal; apierrors.IsInvalid(refusal) || apierrors.IsForbidden(refusal) || apierrors.IsBadRequest(refusal) {
		w.fail(jobRefused, "Job %s for node %s was refused: %.400s", job.Name, w.Name, refusal)
		return
	}
	w.do(change)
}

// wantedJob takes only the template and the deadline from the spec. Each other field of a Job's spec could run a
// second pod, or remove the Job before its end is seen.
func (w *work) wantedJob() *batchv1.Job {
	spec := batchv1.JobSpec{
		Template: *w.rules.Job.Template.DeepCopy(), ActiveDeadlineSeconds: w.rules.Job.ActiveDeadlineSeconds,
		BackoffLimit: new(int32(0)), Suspend: new(true),
	}
	pod := &spec.Template
	pod.Labels = labels.Merge(pod.Labels, w.label())
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, api.WorksFor, w.request.Name)
	pod.Spec.NodeName, pod.Spec.RestartPolicy = w.Name, corev1.RestartPolicyNever
	for i := range pod.Spec.Containers {
		pod.Spec.Containers[i].RestartPolicy, pod.Spec.Containers[i].RestartPolicyRules = nil, nil
	}
	if len(pod.Spec.Tolerations) == 0 { // The kubelet refuses a pod that does not tolerate its node's NoExecute taints.
		pod.Spec.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
	}
	// With the spec in the name, a Job that was prepared before an edit is not taken for this one.
	content, _ := json.Marshal(spec) // It was read from JSON.
	name := rollout.HashedName(w.key.Name+"-"+w.Name, string(w.request.UID), w.Version, strconv.Itoa(w.Retries), string(content))
	return &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: name, Labels: labels.Merge(w.label(), labels.Set{requestLabel: string(w.request.UID)})},
		Spec:       spec,
	}
}
