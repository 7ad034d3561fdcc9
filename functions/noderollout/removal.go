package noderollout

import (
	"context"
	"errors"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// heldNodes warns of each node that only this function would release.
func (s settings) heldNodes(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	requests, err := functions.List[api.NodeMaintenance](ctx, view, functions.Query{Kind: api.Requests, Namespace: s.namespace, Labels: rolloutLabel})
	if err != nil && !errors.Is(err, functions.ErrKindNotServed) {
		return nil, err
	}
	for _, r := range requests {
		if r.HeldBy(r.Spec.RequestorID) {
			findings = append(findings, functions.Warn("NodeHeld", "Node %s is held for the rollout %s. Let that finish, or delete it and wait until it has gone",
				r.Spec.NodeName, r.Labels[rolloutLabel]))
		}
	}
	rollouts, err := functions.List[metav1.PartialObjectMetadata](ctx, view, functions.Query{Kind: rollout.Kind, Namespace: s.namespace})
	for _, r := range rollouts {
		if slices.Contains(r.Finalizers, finalizer) {
			findings = append(findings, functions.Note("Finalizer", "The rollout %s keeps the finalizer %s. Delete the rollout first", r.Name, finalizer))
		}
	}
	if errors.Is(err, functions.ErrKindNotServed) {
		return findings, nil
	}
	return findings, err
}
