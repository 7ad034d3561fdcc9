package functions

import (
	"cmp"
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// ToOwner is a [Watch.Route] from a child to the objects of a kind that own it.
//
// In Reference mode nothing says who owned a child that is gone. Its event then goes to every object
// of the kind in the child's namespace, or to that Namespace itself; for another cluster-scoped kind it
// starts a sweep. For children that may be in another namespace than their owner, use [ToOwnerAnywhere].
func ToOwner(kind Kind) func(context.Context, View, Hint) ([]Ref, error) {
	return toOwner(kind, func(ctx context.Context, view View, hint Hint) ([]Ref, error) {
		switch {
		case kind == Namespaces && hint.Ref.Namespace != "":
			return []Ref{Namespaces.Ref("", hint.Ref.Namespace)}, nil
		case kind.Namespaced:
			return Keys(ctx, view, Query{Kind: kind, Namespace: hint.Ref.Namespace})
		default:
			return ToEverything(ctx, view, hint)
		}
	})
}

// ToOwnerAnywhere is [ToOwner] for a [ChildKind] with Elsewhere set. A child that is gone starts a sweep.
func ToOwnerAnywhere(kind Kind) func(context.Context, View, Hint) ([]Ref, error) {
	return toOwner(kind, ToEverything)
}

func toOwner(kind Kind, whenGone func(context.Context, View, Hint) ([]Ref, error)) func(context.Context, View, Hint) ([]Ref, error) {
	return func(ctx context.Context, view View, hint Hint) (owners []Ref, err error) {
		child, _ := Decode[metav1.PartialObjectMetadata](hint.Object) // Anyone can send a payload, so a bad one counts as none.
		if child == nil {
			if child, err = Get[metav1.PartialObjectMetadata](ctx, view, hint.Ref); err != nil {
				return nil, err
			}
		}
		if child == nil {
			return whenGone(ctx, view, hint)
		}
		for _, owner := range child.OwnerReferences {
			if kind.Is(owner) {
				owners = append(owners, kind.Ref(hint.Ref.Namespace, owner.Name))
			}
		}
		if ownedBy := marks.ReadOwnedBy(child); ownedBy.OwnerKind == kind.GroupKind().String() {
			owners = append(owners, kind.Ref(ownedBy.OwnerNamespace, ownedBy.OwnerName))
		}
		return owners, nil
	}
}

// ToReferrers is a [Watch.Route] from an object to those that refer to it. It lists the query, and keeps
// the objects for which refers is true. A query for a namespaced kind that names no namespace is made
// in the hint's. An object that does not fit T is left to the sweep, so that it hides no other.
func ToReferrers[T any](query Query, refers func(referrer *T, to Ref) bool) func(context.Context, View, Hint) ([]Ref, error) {
	return func(ctx context.Context, view View, hint Hint) ([]Ref, error) {
		scoped := query
		if query.Kind.Namespaced {
			scoped.Namespace = cmp.Or(query.Namespace, hint.Ref.Namespace)
		}
		return keysWhere(ctx, view, scoped, func(object Object) bool {
			referrer, err := Decode[T](object)
			return err == nil && refers(referrer, hint.Ref)
		})
	}
}

// ToEverything is a [Watch.Route] that starts a sweep. It suits an object that every decision reads.
func ToEverything(context.Context, View, Hint) ([]Ref, error) { return []Ref{Everything()}, nil }

// Keys returns the key of each object that a query selects.
func Keys(ctx context.Context, view View, query Query) ([]Ref, error) {
	return keysWhere(ctx, view, query, func(Object) bool { return true })
}

func keysWhere(ctx context.Context, view View, query Query, wanted func(Object) bool) (keys []Ref, _ error) {
	for object, err := range view.List(ctx, query) {
		if err != nil {
			return nil, err
		}
		if !wanted(object) {
			continue
		}
		if named, _ := Decode[metav1.PartialObjectMetadata](object); named != nil {
			keys = append(keys, query.Kind.Ref(named.Namespace, named.Name))
		}
	}
	return keys, nil
}
