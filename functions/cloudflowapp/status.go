package cloudflowapp

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/v1alpha1"
)

// The words of a status.
const (
	running      = "Running"
	pending      = "Pending"
	crashLooping = "CrashLoopBackOff"
	broken       = "Error"
	ready        = "True"
)

// maxListed bounds the problems, and the things awaited, that one message names.
const maxListed = 5

// pod is the part of a Pod that a status needs.
type pod struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Containers []struct{} `json:"containers"`
	} `json:"spec"`
	Status struct {
		Phase      corev1.PodPhase   `json:"phase"`
		Containers []containerStatus `json:"containerStatuses"`
	} `json:"status"`
}

type containerStatus struct {
	State    corev1.ContainerState `json:"state"`
	Ready    bool                  `json:"ready"`
	Restarts int                   `json:"restartCount"`
}

func (d *decision) planStatus() functions.Plan {
	plan := functions.Plan{Findings: d.problems}
	status := &v1alpha1.Status{
		AppID: d.app.Spec.AppID, AppVersion: d.app.Spec.AppVersion,
		EndpointStatuses: []v1alpha1.EndpointStatus{}, StreamletStatuses: d.streamletStatuses(),
	}
	status.AppStatus = d.overall(status.StreamletStatuses)
	var sentences []string
	for _, problem := range d.problems {
		sentences = append(sentences, problem.Message)
	}
	sentences = firstFew(sentences)
	if len(d.awaited) > 0 {
		plan.Wait = &functions.Wait{For: strings.Join(firstFew(d.awaited), ", ")}
		sentences = append(sentences, "Waiting for "+plan.Wait.For)
	}
	status.AppMessage = strings.Join(sentences, ". ")

	stored := d.app.Status
	if reflect.DeepEqual(stored, status) {
		return plan
	}
	// Cloudflow's own CRD drops the container counts. Only a sweep writes them again, in case the CRD has been replaced since.
	if stored != nil && !d.view.Sweeping() && prunedByCRD(stored) && reflect.DeepEqual(stored, withoutContainerCounts(*status)) {
		return plan
	}
	change := functions.PatchStatus(applications, d.app, "report the application as "+status.AppStatus, func(app *application) { app.Status = status })
	if stored == nil {
		change = change.Announced("ApplicationDeployed")
	} else if stored.AppVersion != status.AppVersion {
		change = change.Announced("ApplicationUpdated")
	}
	plan.Changes = []functions.Change{change}
	return plan
}

func firstFew(all []string) []string {
	if len(all) <= maxListed {
		return all
	}
	return append(slices.Clone(all[:maxListed]), fmt.Sprintf("(%d more)", len(all)-maxListed))
}

// prunedByCRD reports whether a status was stored under Cloudflow's own CRD, which drops
// nr_of_containers however often it is written.
func prunedByCRD(status *v1alpha1.Status) bool {
	return slices.ContainsFunc(status.StreamletStatuses, func(s v1alpha1.StreamletStatus) bool {
		return len(s.PodStatuses) > 0 && s.PodStatuses[0].Containers == nil
	})
}

func withoutContainerCounts(status v1alpha1.Status) *v1alpha1.Status {
	status.StreamletStatuses = slices.Clone(status.StreamletStatuses)
	for i := range status.StreamletStatuses {
		counted := slices.Clone(status.StreamletStatuses[i].PodStatuses)
		for j := range counted {
			counted[j].Containers = nil
		}
		status.StreamletStatuses[i].PodStatuses = counted
	}
	return &status
}

func (d *decision) streamletStatuses() []v1alpha1.StreamletStatus {
	byStreamlet := map[string][]v1alpha1.PodStatus{}
	slices.SortFunc(d.pods, func(a, b *pod) int { return strings.Compare(a.Name, b.Name) })
	for _, p := range d.pods {
		byStreamlet[p.Labels[streamletLabel]] = append(byStreamlet[p.Labels[streamletLabel]], p.summary())
	}
	statuses := []v1alpha1.StreamletStatus{}
	for _, streamlet := range d.app.Spec.Deployments {
		status := v1alpha1.StreamletStatus{
			StreamletName: streamletName(streamlet),
			PodStatuses:   []v1alpha1.PodStatus{{Name: "<external>", Ready: ready, Status: string(corev1.PodUnknown), Containers: new(0)}},
		}
		if streamlet.Runtime == akka {
			status.ExpectedPodCount = replicasOf(streamlet)
			status.PodStatuses = append([]v1alpha1.PodStatus{}, byStreamlet[labelValue(status.StreamletName)]...)
		}
		statuses = append(statuses, status)
	}
	return statuses
}

// overall takes one status for each of the spec's deployments.
func (d *decision) overall(statuses []v1alpha1.StreamletStatus) string {
	if len(d.problems) > 0 {
		return broken
	}
	complete := len(d.awaited) == 0
	for i, streamlet := range statuses {
		if d.app.Spec.Deployments[i].Runtime != akka {
			continue
		}
		complete = complete && len(streamlet.PodStatuses) == streamlet.ExpectedPodCount
		for _, p := range streamlet.PodStatuses {
			if p.Status == crashLooping {
				return crashLooping
			}
			complete = complete && p.Status == running && p.Ready == ready
		}
	}
	if complete {
		return running
	}
	return pending
}

func (p *pod) summary() v1alpha1.PodStatus {
	summary := v1alpha1.PodStatus{Name: p.Name, Status: p.word(), Ready: "False", Containers: new(len(p.Spec.Containers))}
	for _, container := range p.Status.Containers {
		summary.Restarts += container.Restarts
		if container.Ready {
			summary.ContainersReady++
		}
	}
	if summary.ContainersReady > 0 && summary.ContainersReady == *summary.Containers {
		summary.Ready = ready
	}
	return summary
}

func (p *pod) word() string {
	containers := p.Status.Containers
	switch phase := p.Status.Phase; {
	case p.DeletionTimestamp != nil:
		return "Terminating"
	case phase == corev1.PodSucceeded, phase == corev1.PodFailed, phase == corev1.PodUnknown:
		return string(phase)
	case len(containers) == 0:
		return pending
	case !slices.ContainsFunc(containers, func(c containerStatus) bool { return c.State.Running == nil }):
		return running
	case !slices.ContainsFunc(containers, func(c containerStatus) bool { return c.State.Terminated == nil }):
		return "Terminated"
	}
	for _, container := range containers {
		if waiting := container.State.Waiting; waiting != nil && waiting.Reason != "" {
			return waiting.Reason
		}
	}
	return pending
}
