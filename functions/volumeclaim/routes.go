package volumeclaim

import (
	"context"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

// watches leave out whatever changes by itself: a pool's usage, and the heartbeats of volumes and replicas.
func watches() []functions.Watch {
	const added, updated, deleted = functions.Added, functions.Updated, functions.Deleted
	claims := functions.Query{Kind: cstor.Claims}
	return []functions.Watch{
		{Kind: cstor.Claims, Only: []functions.Action{added, updated}},
		{Kind: cstor.Volumes, Selector: changingLabel, Route: routeChild("")},
		{Kind: cstor.Pools, Selector: cstor.PoolClusterLabel, Only: []functions.Action{added}, Route: functions.ToReferrers(claims, needsPool)},
		{Kind: cstor.Policies, Only: []functions.Action{added, updated}, Route: functions.ToReferrers(claims, needsPolicy)},
		{Kind: functions.Services, Selector: serviceLabel + "=" + serviceRole, Only: []functions.Action{deleted}, Route: routeChild("")},
		{Kind: functions.Deployments, Selector: targetLabel + "=" + targetRole, Only: []functions.Action{deleted}, Route: routeChild(targetSuffix)},
		{Kind: functions.PodDisruptionBudgets, Selector: cstor.PoolClusterLabel, Only: []functions.Action{added, deleted}, Route: routeBudget},
	}
}

func routeChild(suffix string) func(context.Context, functions.View, functions.Hint) ([]functions.Ref, error) {
	return func(_ context.Context, _ functions.View, hint functions.Hint) ([]functions.Ref, error) {
		return []functions.Ref{cstor.Claims.Ref(hint.Ref.Namespace, strings.TrimSuffix(hint.Ref.Name, suffix))}, nil
	}
}

func needsPool(claim *cstor.Outline, _ functions.Ref) bool {
	return claim.Status.Phase == cstor.Pending || len(without(claim.Spec.Policy.Pools.Names(), claim.Status.Pools)) > 0
}

func needsPolicy(claim *cstor.Outline, policy functions.Ref) bool {
	return claim.Status.Phase == cstor.Pending && claim.Annotations[cstor.PolicyAnnotation] == policy.Name
}

// routeBudget repairs two races between a budget and its claims. One that was created as its last claim
// left is checked for being unused. One that was deleted as a new claim came is made again by that claim.
func routeBudget(ctx context.Context, view functions.View, hint functions.Hint) ([]functions.Ref, error) {
	if hint.Action == functions.Added {
		return []functions.Ref{hint.Ref}, nil
	}
	if len(validation.IsValidLabelValue(hint.Ref.Name)) > 0 {
		return nil, nil
	}
	return functions.ToReferrers(usersOf(hint.Ref), func(claim *cstor.Outline, _ functions.Ref) bool { return claim.DeletionTimestamp == nil })(ctx, view, hint)
}
