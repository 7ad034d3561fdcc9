package noderollout

import (
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
)

func suspended(job *batchv1.Job) bool { return job.Spec.Suspend != nil && *job.Spec.Suspend }

func started(job *batchv1.Job) bool {
	return !suspended(job) || job.Annotations[startedAnnotation] != "" || ended(job)
}

// live reports whether the Job, which may be nil, has a pod or may still get one.
func live(job *batchv1.Job) bool { return job != nil && !suspended(job) && !ended(job) }

func ended(job *batchv1.Job) bool { return end(job) != nil }

// end returns the condition Complete or Failed, or nil if the Job has neither.
func end(job *batchv1.Job) *batchv1.JobCondition {
	for _, c := range job.Status.Conditions {
		if (c.Type == batchv1.JobComplete || c.Type == batchv1.JobFailed) && c.Status == corev1.ConditionTrue {
			return &c
		}
	}
	return nil
}
