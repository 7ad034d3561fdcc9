package noderollout

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
)

const (
	// needsNothingCode is the exit code by which spec.prepare says that a node needs nothing.
	needsNothingCode = 77
	// maxLogBytes is as much of a log as the kubelet puts in a container's status.
	maxLogBytes = 2048
)

// jobPod is the one pod of a Job.
type jobPod struct {
	Status struct {
		Phase          corev1.PodPhase          `json:"phase"`
		Reason         string                   `json:"reason"`
		Message        string                   `json:"message"`
		InitContainers []corev1.ContainerStatus `json:"initContainerStatuses"`
		Containers     []corev1.ContainerStatus `json:"containerStatuses"`
	} `json:"status"`
	Spec struct {
		InitContainers []struct {
			Name          string `json:"name"`
			RestartPolicy string `json:"restartPolicy"`
		} `json:"initContainers"`
	} `json:"spec"`
}

// readPod returns an empty pod if the Job has none.
func (w *work) readPod(ctx context.Context) (*jobPod, error) {
	ofJob := labels.Set{batchv1.JobNameLabel: w.Job}.String()
	pods, err := functions.List[jobPod](ctx, w.view, functions.Query{Kind: functions.Pods, Namespace: w.namespace, Labels: ofJob})
	if len(pods) == 0 {
		return &jobPod{}, err
	}
	return pods[0], nil
}

// ran reports whether a container of the pod, other than an init container, has started.
func (p *jobPod) ran() bool {
	return p.Status.Phase == corev1.PodRunning || p.Status.Phase == corev1.PodSucceeded ||
		slices.ContainsFunc(p.Status.Containers, func(c corev1.ContainerStatus) bool {
			// The kubelet also reports a container that it never made as terminated.
			return c.State.Running != nil || c.State.Terminated != nil && c.State.Terminated.Reason != lostContainer
		})
}

// ranSince reports whether the pod runs now, or has started a container since a time.
func (p *jobPod) ranSince(since metav1.Time) bool {
	return p.Status.Phase == corev1.PodRunning || slices.ContainsFunc(p.Status.Containers, func(c corev1.ContainerStatus) bool {
		return c.State.Terminated != nil && !c.State.Terminated.StartedAt.Before(&since)
	})
}

// initialising reports whether an init container is at work, and else when the last has finished. A sidecar does not
// count, since it runs while the others wait for their images.
func (p *jobPod) initialising() (running bool, finished time.Time) {
	for _, c := range p.Status.InitContainers {
		sidecar := false
		for _, spec := range p.Spec.InitContainers {
			sidecar = sidecar || spec.Name == c.Name && spec.RestartPolicy != ""
		}
		running = running || c.State.Running != nil && !sidecar
		if c.State.Terminated != nil && !sidecar && c.State.Terminated.FinishedAt.After(finished) {
			finished = c.State.Terminated.FinishedAt.Time
		}
	}
	return running, finished
}

// stuckOn says why a container cannot be started, or is empty.
func (p *jobPod) stuckOn() string {
	for _, c := range slices.Concat(p.Status.InitContainers, p.Status.Containers) {
		switch waiting := cmp.Or(c.State.Waiting, &corev1.ContainerStateWaiting{}); waiting.Reason {
		case "", "ContainerCreating", "PodInitializing":
		case "ErrImagePull", "ImagePullBackOff": // These two take turns.
			return fmt.Sprintf("the image %.200s cannot be pulled", c.Image)
		default:
			return fmt.Sprintf("%.60s: %.300s", waiting.Reason, waiting.Message)
		}
	}
	return ""
}

// lostContainer is the reason that the kubelet gives for a container which the runtime does not know.
const lostContainer = "ContainerStatusUnknown"

// culprit returns the container that has failed by itself, or nil if a shutdown can account for the end of each.
//
// A runtime that starts again reports what was running with the code 255 and the reason Unknown. An orderly shutdown
// sends SIGTERM and then SIGKILL. If the kubelet leads it, the pod has the reason Terminated, and any code may follow.
func (p *jobPod) culprit() *corev1.ContainerStatus {
	if p.Status.Reason == "Terminated" {
		return nil
	}
	candidates := p.Status.Containers
	if !p.ran() {
		candidates = p.Status.InitContainers
	}
	for _, c := range candidates {
		end := cmp.Or(c.State.Terminated, &corev1.ContainerStateTerminated{})
		signalled := (end.ExitCode == 128+int32(syscall.SIGTERM) || end.ExitCode == 128+int32(syscall.SIGKILL)) && end.Reason != "OOMKilled"
		if end.ExitCode != 0 && !signalled && end.Reason != "Unknown" {
			return &c
		}
	}
	return nil
}

// needsNothing reports whether each container has succeeded or has said so, and one has said so.
func (p *jobPod) needsNothing() (said bool) {
	for _, c := range p.Status.Containers {
		end := c.State.Terminated
		if end == nil || end.ExitCode != 0 && end.ExitCode != needsNothingCode {
			return false
		}
		said = said || end.ExitCode == needsNothingCode
	}
	return said
}

// log returns the end of the log of the first container that has failed.
func (p *jobPod) log() string {
	for _, c := range slices.Concat(p.Status.InitContainers, p.Status.Containers) {
		if end := c.State.Terminated; end != nil && end.ExitCode != 0 && end.Message != "" {
			return strings.ToValidUTF8(end.Message[max(len(end.Message)-maxLogBytes, 0):], "")
		}
	}
	return ""
}
