package command

import (
	"cmp"
	_ "embed"
	"time"

	"github.com/spf13/cobra"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

//go:embed rebootrequired.sh
var rebootRequired string

// rebootIfRequired asks again, since the kubelet may run a container a second time after the reboot.
const rebootIfRequired = `required || { [ $? = 77 ] && exit 0; exit 1; }
nsenter -t 1 -m -- systemctl reboot
`

// jobFlags make the specs of a rollout's Jobs.
type jobFlags struct {
	image, account, prepare, verify string
	privileged, whenRequired        bool
	timeout                         time.Duration
}

func (f *jobFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.image, "image", "", "the image of the Jobs")
	flags.BoolVar(&f.privileged, "privileged", false, "run the Jobs as root in the node's process namespace, with the node's files in /host")
	flags.StringVar(&f.account, "service-account", "", "the ServiceAccount of the Jobs")
	flags.DurationVar(&f.timeout, "job-timeout", time.Hour, "how long each Job may run")
	flags.StringVar(&f.prepare, "prepare", "", "a shell command to run on each node before its cordon; exit code 77 says that the node needs nothing")
	flags.StringVar(&f.verify, "verify", "", "a shell command to run on each node once it is back, before its uncordon")
	flags.BoolVar(&f.whenRequired, "reboot-when-required", false, "every hour, reboot the Debian or Red Hat nodes that say they need it; "+
		"the Jobs are privileged unless you give a COMMAND that reboots")
}

// fill gives the spec its Jobs, and what --reboot-when-required implies.
func (f jobFlags) fill(spec *rollout.Spec, program []string) {
	if f.whenRequired {
		spec.Reboot = true
		spec.Version = cmp.Or(spec.Version, "reboot")
		spec.Repeat = cmp.Or(spec.Repeat, "1h")
		f.image = cmp.Or(f.image, "busybox:1.37")
		required := rebootRequired
		if f.prepare != "" {
			required = "required() (\n" + f.prepare + "\n)\n"
		}
		f.prepare = required + "required\n"
		if len(program) == 0 {
			program, f.privileged = shell(required+rebootIfRequired), true
		}
	}
	spec.Job = f.job(program)
	if f.verify != "" {
		spec.Verify = new(f.job(shell(f.verify)))
	}
	if f.prepare != "" {
		spec.Prepare = new(f.job(shell(f.prepare)))
	}
	if f.whenRequired && !f.privileged {
		mountHost(&spec.Prepare.Template.Spec, true)
	}
}

func shell(script string) []string { return []string{"sh", "-c", script} }

func (f jobFlags) job(program []string) (job batchv1.JobSpec) {
	container := corev1.Container{Name: "job", Image: f.image}
	for _, word := range program {
		container.Command = append(container.Command, rollout.Literal(word))
	}
	pod := &job.Template.Spec
	pod.ServiceAccountName = f.account
	pod.Containers = []corev1.Container{container}
	if f.privileged {
		pod.Containers[0].SecurityContext = &corev1.SecurityContext{Privileged: new(true), RunAsUser: new(int64(0))}
		pod.HostPID = true
		mountHost(pod, false)
	}
	job.ActiveDeadlineSeconds = new(int64(seconds(f.timeout)))
	return job
}

func mountHost(pod *corev1.PodSpec, readOnly bool) {
	pod.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "host", MountPath: "/host", ReadOnly: readOnly}}
	pod.Volumes = []corev1.Volume{{Name: "host", VolumeSource: corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/"}}}}
}
