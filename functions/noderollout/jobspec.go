package noderollout

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

const (
	// requestLabel on a Job has the UID of the request under which it runs.
	requestLabel = "clusterfn.dev/request"
	// These say on a Job and its pod what it is for.
	nodeLabel    = "clusterfn.dev/node"
	versionLabel = "clusterfn.dev/version"
	stepLabel    = "clusterfn.dev/step"
	// startedAnnotation on a Job keeps one that someone has suspended from being started a second time.
	startedAnnotation = "clusterfn.dev/started"

	defaultDeadline = time.Hour
)

// wantedJob takes only the template and the deadline from the spec. Each other field of a Job's spec could run a
// second pod, or remove the Job before its end is seen.
func (w *work) wantedJob(from *batchv1.JobSpec) *batchv1.Job {
	job := &batchv1.Job{Spec: batchv1.JobSpec{
		Template: *from.Template.DeepCopy(), ActiveDeadlineSeconds: from.ActiveDeadlineSeconds,
		BackoffLimit: new(int32(0)), Suspend: new(true),
	}}
	w.pin(&job.Spec.Template)
	job.Namespace, job.Name = w.namespace, w.jobName(job.Spec)

	purpose := labels.Set{nodeLabel: rollout.LabelValue(w.Name), versionLabel: w.marker().Done(), stepLabel: string(w.Step)}
	job.Labels = labels.Merge(w.label(), purpose)
	if w.Step != rollout.StepPrepare {
		job.Labels[requestLabel] = string(w.request.UID)
	}
	job.Spec.ActiveDeadlineSeconds = cmp.Or(from.ActiveDeadlineSeconds, new(int64(defaultDeadline/time.Second)))
	job.Spec.Template.Labels = labels.Merge(job.Spec.Template.Labels, purpose)
	w.equip(&job.Spec.Template.Spec)
	return job
}

// pin makes the template run once, on the node.
func (w *work) pin(pod *corev1.PodTemplateSpec) {
	pod.Labels = labels.Merge(pod.Labels, w.label())
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, api.WorksFor, w.requestName(w.Name))
	pod.Spec.NodeName, pod.Spec.RestartPolicy = w.Name, corev1.RestartPolicyNever
	for i := range pod.Spec.Containers {
		pod.Spec.Containers[i].RestartPolicy, pod.Spec.Containers[i].RestartPolicyRules = nil, nil
	}
	if len(pod.Spec.Tolerations) == 0 { // The kubelet refuses a pod that does not tolerate its node's NoExecute taints.
		pod.Spec.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
	}
}

// jobName differs for each attempt. With the spec in it, a Job that was prepared before an edit is not taken for this one.
func (w *work) jobName(spec batchv1.JobSpec) string {
	content, _ := json.Marshal(spec) // It was read from JSON.
	stem := w.key.Name + "-" + w.Name
	if w.Step != rollout.StepJob {
		stem = w.key.Name + "-" + strings.ToLower(string(w.Step)) + "-" + w.Name
	}
	attempt := fmt.Sprint(w.UID, w.Entered.Unix()) // There is no request yet.
	if w.Step != rollout.StepPrepare {
		attempt = string(w.request.UID)
	}
	return rollout.HashedName(stem, attempt, w.Version, strconv.Itoa(w.Retries), string(content))
}

// equip gives the pod its variables, and has it keep the evidence of how it ends.
func (w *work) equip(pod *corev1.PodSpec) {
	for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for i := range containers {
			c := &containers[i]
			c.TerminationMessagePolicy = cmp.Or(c.TerminationMessagePolicy, corev1.TerminationMessageFallbackToLogsOnError)
			// They go first, so that the template's own variables can refer to them.
			for _, variable := range []corev1.EnvVar{{Name: "NODE_NAME", Value: w.Name}, {Name: "VERSION", Value: rollout.Literal(w.Version)}} {
				if !slices.ContainsFunc(c.Env, func(own corev1.EnvVar) bool { return own.Name == variable.Name }) {
					c.Env = slices.Insert(c.Env, 0, variable)
				}
			}
		}
	}
	// Admission would add these with 300 s, and the pod would be deleted during a longer reboot. The first that matches counts.
	for _, key := range []string{corev1.TaintNodeUnreachable, corev1.TaintNodeNotReady} {
		forEver := corev1.Toleration{Key: key, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute}
		if pod.Tolerations[0] != (corev1.Toleration{Operator: corev1.TolerationOpExists}) {
			pod.Tolerations = slices.Insert(pod.Tolerations, 0, forEver)
		}
	}
}
