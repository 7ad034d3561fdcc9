package policy

import (
	"context"

	"github.com/clusterfn/clusterfn/functions"
)

// Eviction puts an eviction in the place of deleting a pod that has not ended, so that its disruption budget holds.
type Eviction struct{}

// podPhase is the part of a Pod that matters here. The real type would link all of core/v1.
type podPhase struct {
	Status struct {
		Phase string `json:"phase"`
	} `json:"status"`
}

// Review implements Policy.
func (Eviction) Review(ctx context.Context, p *Proposal) error {
	return p.Sift(func(change *Change) (Cause, error) {
		if change.Verb != functions.VerbDelete || change.Target.Kind != functions.Pods {
			return "", nil
		}
		object, err := p.Target(ctx, change.Change)
		if err != nil {
			return "", err
		}
		pod, err := functions.Decode[podPhase](object)
		if err == nil && pod.Status.Phase != "Succeeded" && pod.Status.Phase != "Failed" {
			change.Verb = functions.VerbEvict
		}
		return "", err
	})
}
