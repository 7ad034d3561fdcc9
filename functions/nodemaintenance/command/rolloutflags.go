package command

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
	"github.com/clusterfn/clusterfn/internal/operator/manifests"
)

// rolloutFlags make a rollout's spec.
type rolloutFlags struct {
	spec                     rollout.Spec
	selector, image, account string
	all, privileged          bool
	windows                  []string
	nodeTimeout              time.Duration
	drain                    drainFlags
}

func (f *rolloutFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.spec.Version, "version", "", "what the Job brings about, such as 6.12.9; a new version rolls again")
	flags.StringVarP(&f.selector, "selector", "l", "", "roll the nodes with these labels, such as pool=gpu")
	flags.BoolVar(&f.all, "all", false, "roll every node")
	flags.StringVar(&f.image, "image", "", "the image of the Job")
	flags.BoolVar(&f.privileged, "privileged", false, "run the Job as root in the node's process namespace, with the node's files in /host")
	flags.StringVar(&f.account, "service-account", "", "the ServiceAccount of the Job")
	flags.BoolVar(&f.spec.Reboot, "reboot", false, "the Job reboots its node, which must come back with a new boot ID")
	flags.DurationVar(&f.nodeTimeout, "node-timeout", 15*time.Minute, "how long a node may take to come back, and a Job's pod to start")
	flags.Int32Var(&f.spec.Concurrency, "concurrency", 1, "how many nodes at once, within the limits of node-maintenance")
	flags.Int32Var(&f.spec.MaxFailures, "max-failures", 1, "start no more nodes once this many have failed")
	flags.StringArrayVar(&f.windows, "window", nil, "start drains only then, such as 'Sat,Sun 22:00-04:00 Europe/Berlin'; days and zone are optional (repeatable)")
	flags.BoolVar(&f.spec.Suspend, "suspend", false, "create it suspended")
	f.drain.addTo(command)
	command.MarkFlagsMutuallyExclusive("selector", "all")
}

func (f rolloutFlags) build(program []string) (spec rollout.Spec, err error) {
	spec = f.spec
	switch {
	case spec.Version == "" || f.image == "":
		return spec, errors.New("a new rollout needs --version and --image; to follow one that exists, give only its name")
	case strings.TrimSpace(f.selector) == "" && !f.all:
		return spec, errors.New("select the nodes with -l, or give --all")
	case spec.Concurrency < 1 || spec.MaxFailures < 1:
		return spec, errors.New("--concurrency and --max-failures must be at least 1")
	case f.nodeTimeout < time.Second || f.nodeTimeout > 7*24*time.Hour:
		return spec, errors.New("--node-timeout must be from 1s to 168h")
	}
	if spec.NodeSelector, err = manifests.LabelSelector(f.selector); err != nil {
		return spec, fmt.Errorf("--selector: %w", err)
	}
	for _, text := range f.windows {
		window, err := parseWindow(text)
		if err != nil {
			return spec, err
		}
		spec.Windows = append(spec.Windows, window)
	}
	spec.NodeTimeoutSeconds = int32(f.nodeTimeout / time.Second)
	spec.DrainSpec, spec.Job.Template.Spec = f.drain.build(), f.pod(program)
	return spec, nil
}

func (f rolloutFlags) pod(program []string) corev1.PodSpec {
	container := corev1.Container{Name: "job", Image: f.image, Env: []corev1.EnvVar{
		{Name: "NODE_NAME", ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "spec.nodeName"}}},
	}}
	for _, word := range program {
		// The kubelet would expand $(NAME), and turn $$ into $.
		container.Command = append(container.Command, strings.NewReplacer("$$", "$$$$", "$(", "$$(").Replace(word))
	}
	pod := corev1.PodSpec{ServiceAccountName: f.account}
	if f.privileged {
		container.SecurityContext = &corev1.SecurityContext{Privileged: new(true), RunAsUser: new(int64(0))}
		container.VolumeMounts = []corev1.VolumeMount{{Name: "host", MountPath: "/host"}}
		pod.HostPID = true
		pod.Volumes = []corev1.Volume{{Name: "host", VolumeSource: corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/"}}}}
	}
	pod.Containers = []corev1.Container{container}
	return pod
}

var windowForm = regexp.MustCompile(`^\s*(?:([A-Za-z, ]+)\s)?([\d:]+)-([\d:]+)(?:\s+(\S+))?\s*$`)

func parseWindow(text string) (rollout.Window, error) {
	parts := windowForm.FindStringSubmatch(text)
	if parts == nil {
		return rollout.Window{}, fmt.Errorf("--window %q: write one such as 'Sat,Sun 22:00-04:00 Europe/Berlin'", text)
	}
	return rollout.Window{Days: strings.Fields(strings.ReplaceAll(parts[1], ",", " ")), Start: parts[2], End: parts[3], TimeZone: parts[4]}, nil
}
