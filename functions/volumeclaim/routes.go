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
	return []functions.Watch{
		{Kind: cstor.Claims, Only: []functions.Action{added, updated}},
		{Kind: cstor.Volumes, Selector: changingLabel, Route: routeChild("")},
		{Kind: cstor.Pools, Selector: cstor.PoolClusterLabel, Only: []functions.Action{added}, Route: routePool},
		{Kind: cstor.Policies, Only: []functions.Action{added, updated}, Route: routePolicy},
		{Kind: services, Selector: serviceLabel + "=" + serviceRole, Only: []functions.Action{deleted}, Route: routeChild("")},
		{Kind: deployments, Selector: targetLabel + "=" + targetRole, Only: []functions.Action{deleted}, Route: routeChild(targetSuffix)},
		{Kind: budgets, Selector: cstor.PoolClusterLabel, Only: []functions.Action{added, deleted}, Route: routeBudget},
	}
}

func routeChild(suffix string) func(context.Context, functions.View, functions.Hint) ([]functions.Ref, error) {
	return func(_ context.Context, _ functions.View, hint functions.Hint) ([]functions.Ref, error) {
		return []functions.Ref{cstor.Claims.Ref(hint.Ref.Namespace, strings.TrimSuffix(hint.Ref.Name, suffix))}, nil
	}
}

func routePool(ctx context.Context, view functions.View, hint functions.Hint) ([]functions.Ref, error) {
	return claimsWhere(ctx, view, functions.Query{Kind: cstor.Claims, Namespace: hint.Ref.Namespace}, func(claim *cstor.Outline) bool {
		return claim.Status.Phase == cstor.Pending || len(without(claim.Spec.Policy.Pools.Names(), claim.Status.Pools)) > 0
	})
}

func routePolicy(ctx context.Context, view functions.View, hint functions.Hint) ([]functions.Ref, error) {
	return claimsWhere(ctx, view, functions.Query{Kind: cstor.Claims, Namespace: hint.Ref.Namespace}, func(claim *cstor.Outline) bool {
		return claim.Status.Phase == cstor.Pending && claim.Annotations[cstor.PolicyAnnotation] == hint.Ref.Name
	})
}

// routeBudget mends both ways in which a budget can cross with its users: made as the last one
// leaves, or deleted as a new one comes.
func routeBudget(ctx context.Context, view functions.View, hint functions.Hint) ([]functions.Ref, error) {
	if hint.Action == functions.Added {
		return []functions.Ref{hint.Ref}, nil
	}
	if len(validation.IsValidLabelValue(hint.Ref.Name)) > 0 {
		return nil, nil
	}
	return claimsWhere(ctx, view, usersOf(hint.Ref), func(claim *cstor.Outline) bool { return claim.DeletionTimestamp == nil })
}

func claimsWhere(ctx context.Context, view functions.View, query functions.Query, wanted func(*cstor.Outline) bool) (keys []functions.Ref, _ error) {
	for object, err := range view.List(ctx, query) {
		if err != nil {
			return nil, err
		}
		if claim, _ := functions.Decode[cstor.Outline](object); claim != nil && wanted(claim) {
			keys = append(keys, cstor.Claims.Ref(claim.Namespace, claim.Name))
		}
	}
	return keys, nil
}
