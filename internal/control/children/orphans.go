package children

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/keys"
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

// Owners returns the chore's keys that a listed child names as its owners.
func Owners(chore *functions.Chore, ref functions.Ref, child functions.Object) []functions.Ref {
	owners, _ := functions.ToOwner(chore.Kind)(context.Background(), nil, functions.Hint{Ref: ref, Object: child}) // With the object, it reads nothing.
	return slices.DeleteFunc(owners, func(key functions.Ref) bool { return !keys.InChore(chore, key) })
}
