package children

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// OrphanQueries returns the lists in which a sweep may find children whose subject it did not list: one that no longer
// matches the chore's selector, or that is gone and has left children that have no owner reference.
func (k Keeper) OrphanQueries(chore *functions.Chore) (queries []functions.Query) {
	for _, kind := range chore.Children {
		if HostLists(kind) && (kind.Elsewhere || chore.Selector != "" || k.HoldsData(kind.Kind)) {
			queries = append(queries, kube.Labelled(kind.Kind, Scopes(chore, kind), kind.Names, labels.Set{marks.FunctionLabel: k.Function})...)
		}
	}
	return queries
}

// UnlistedOwners returns the keys of a child's owners that are gone, or that the chore's selector leaves out.
// It reads through a shared view, so an owner of many children costs one read for each page.
func UnlistedOwners(ctx context.Context, shared functions.View, chore *functions.Chore, child functions.Hint) (unlisted []functions.Ref, _ error) {
	selector, err := labels.Parse(chore.Selector)
	if err != nil {
		return nil, err
	}
	owners, err := functions.ToOwner(chore.Kind)(ctx, shared, child)
	if err != nil {
		return nil, err
	}
	for _, key := range owners {
		if !chore.Covers(key) {
			continue
		}
		owner, err := functions.Get[metadata](ctx, shared, key)
		if err != nil {
			return nil, err
		}
		if owner == nil || !selector.Matches(labels.Set(owner.Labels)) {
			unlisted = append(unlisted, key)
		}
	}
	return unlisted, nil
}
