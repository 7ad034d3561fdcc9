package rollout

import (
	"fmt"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// checkJob finds the common mistakes in a Job's spec, which may be nil. The API server judges the rest, but only once the
// first node has been drained.
func checkJob(path string, job *batchv1.JobSpec) error {
	if job == nil {
		return nil
	}
	pod := job.Template.Spec
	all := slices.Concat(pod.InitContainers, pod.Containers)
	if len(pod.Containers) == 0 || slices.ContainsFunc(all, func(c corev1.Container) bool { return c.Name == "" || c.Image == "" }) {
		return fmt.Errorf("%s.template.spec.containers needs at least one container, each with a name and an image", path)
	}
	if deadline := job.ActiveDeadlineSeconds; deadline != nil && *deadline < 1 {
		return fmt.Errorf("%s.activeDeadlineSeconds must be at least 1", path)
	}
	for i, container := range all {
		if mistake := containerMistake(container, all[:i], pod.Volumes); mistake != "" {
			return fmt.Errorf("%s.template.spec: the container %.80q %s", path, container.Name, mistake)
		}
	}
	if problems := metavalidation.ValidateLabels(job.Template.Labels, field.NewPath(path+".template.metadata.labels")); len(problems) > 0 {
		return slices.MinFunc(problems, func(a, b *field.Error) int { return strings.Compare(a.Error(), b.Error()) })
	}
	return nil
}

func containerMistake(container corev1.Container, earlier []corev1.Container, volumes []corev1.Volume) string {
	switch {
	case len(validation.IsDNS1123Label(container.Name)) > 0:
		return "needs a name of lower-case letters, digits and inner dashes"
	case slices.ContainsFunc(earlier, func(c corev1.Container) bool { return c.Name == container.Name }):
		return "has the name of another"
	case strings.ContainsAny(container.Image, " \t\n"):
		return "has a blank in its image"
	}
	for _, mount := range container.VolumeMounts {
		if !slices.ContainsFunc(volumes, func(v corev1.Volume) bool { return v.Name == mount.Name }) {
			return fmt.Sprintf("mounts %.80q, which is not among the volumes", mount.Name)
		}
	}
	return ""
}

// Literal escapes a word for a container's command or variable. The kubelet would expand $(NAME), and turn $$ into $.
func Literal(word string) string { return strings.NewReplacer("$$", "$$$$", "$(", "$$(").Replace(word) }
