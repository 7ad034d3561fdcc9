// Package leftovers finds what earlier versions of a function have left where the present one does not look: stray
// children, and notices. A function's own role may not reach them, so this searches every kind, with the user's rights.
package leftovers

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

// Leftovers is the result of a search.
type Leftovers struct {
	Strays, Noticed []deployed.Found
	// Unlisted are the kinds that the user may not list.
	Unlisted []functions.Kind
}

// Possible reports whether a search is worth its cost. A function in YAML may have dropped all its children.
func Possible(f *loaded.Function) bool { return f.Image == yamlfn.Image || len(f.StrayKinds()) > 0 }

// Find searches a cluster.
func Find(ctx context.Context, cluster *deployed.Cluster, f *loaded.Function) (Leftovers, error) {
	marked, unlisted, err := Marked(ctx, cluster, f.Name)
	found := Among(f, marked)
	found.Unlisted = unlisted
	return found, err
}

// Marked returns the objects that have a function's label or its notice, and the kinds that the user may not list.
// An object that has both is there twice.
func Marked(ctx context.Context, cluster *deployed.Cluster, function string) (_ []deployed.Found, unlisted []functions.Kind, _ error) {
	kinds, err := cluster.ListableKinds()
	if err != nil {
		return nil, nil, err
	}
	made, unlisted, err := cluster.Labelled(ctx, kinds, marks.FunctionLabel, function)
	if err != nil {
		return nil, nil, err
	}
	listable := slices.DeleteFunc(kinds, func(kind functions.Kind) bool { return slices.Contains(unlisted, kind) })
	noticed, _, err := cluster.Labelled(ctx, listable, marks.NoticeLabel, function)
	return slices.Concat(made, noticed), unlisted, err
}

// Among picks the leftovers from some objects.
func Among(f *loaded.Function, objects []deployed.Found) (found Leftovers) {
	swept, seen := f.NoticeQueries(), sets.New[functions.Ref]()
	for _, object := range objects {
		if seen.Has(object.Ref) || object.DeletionTimestamp != nil {
			continue
		}
		seen.Insert(object.Ref)
		_, underNotice := f.NoticeKey(object.Ref, object)
		switch {
		case f.Keeper().IsStray(object.Ref, object.PartialObjectMetadata) && !marks.NeverPruned(object):
			found.Strays = append(found.Strays, object)
		case underNotice && !kube.Reach(swept, object.Ref):
			found.Noticed = append(found.Noticed, object)
		}
	}
	return found
}

// Former returns a function's former places with those added in which a sweep will meet the leftovers.
func (l Leftovers) Former(f *loaded.Function) loaded.Former {
	former, swept := f.Former, f.StrayQueries()
	for _, stray := range l.Strays {
		if !kube.Reach(swept, stray.Ref) {
			former = former.With(loaded.PlaceOf(stray.Ref.Kind))
		}
	}
	for _, object := range l.Noticed {
		place := loaded.PlaceOf(object.Ref.Kind)
		place.NoticesOnly = true
		former = former.With(place)
	}
	return former
}

// Names lists objects for a message.
func Names(objects []deployed.Found) string {
	const shown = 20
	var names []string
	for _, object := range objects {
		names = append(names, object.Ref.String())
	}
	return terminal.Some(names, ", ", shown)
}
