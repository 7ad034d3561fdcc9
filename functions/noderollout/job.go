package noderollout

import (
	"context"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
)

func suspended(job *batchv1.Job) bool { return job.Spec.Suspend != nil && *job.Spec.Suspend }

func started(job *batchv1.Job) bool {
	return !suspended(job) || job.Annotations[startedAnnotation] != "" || ended(job)
}

func ended(job *batchv1.Job) bool { return succeeded(job) || condition(job, batchv1.JobFailed) != nil }

func succeeded(job *batchv1.Job) bool {
	return job != nil && condition(job, batchv1.JobComplete) != nil
}

// condition returns the Job's condition of a type if that is True, or nil.
func condition(job *batchv1.Job, conditionType batchv1.JobConditionType) *batchv1.JobCondition {
	for _, c := range job.Status.Conditions {
		if c.Type == conditionType && c.Status == corev1.ConditionTrue {
			return &c
		}
	}
	return nil
}

// podState is how far the pod of a Job that has not ended has come.
type podState int

const (
	podNotStarted podState = iota
	podRunning
	// podOver means that the Job's controller has yet to notice.
	podOver
)

type pod struct {
	Status struct {
		Phase                 corev1.PodPhase          `json:"phase"`
		InitContainerStatuses []corev1.ContainerStatus `json:"initContainerStatuses"`
	} `json:"status"`
}

func (w *work) readPodState(ctx context.Context) (podState, error) {
	pods, err := functions.List[pod](ctx, w.view, functions.Query{
		Kind: functions.Pods, Namespace: w.namespace, Labels: labels.Set{batchv1.JobNameLabel: w.Job}.String(),
	})
	if len(pods) == 0 {
		// The controller has tried, and counts no pod: admission has refused it.
		if status := w.job.Status; status.StartTime != nil && status.Active+status.Failed+status.Succeeded == 0 {
			return podNotStarted, err
		}
		return podOver, err
	}
	status := pods[0].Status
	initialising := slices.ContainsFunc(status.InitContainerStatuses, func(c corev1.ContainerStatus) bool { return c.State.Waiting == nil })
	switch {
	case status.Phase == corev1.PodSucceeded || status.Phase == corev1.PodFailed:
		return podOver, nil
	case status.Phase == corev1.PodPending && !initialising:
		return podNotStarted, nil
	default:
		return podRunning, nil
	}
}
