package functions

import (
	"bytes"
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// List is [View.List], decoded and collected. Give it a T with only the fields that you need:
// one object that does not fit T fails the list, and a CRD accepts numbers and times that Go cannot hold.
func List[T any](ctx context.Context, view View, query Query) ([]*T, error) {
	return collect(ctx, view, query, Decode[T])
}

// Rows is [List] for a long list of which only the query's Columns matter. A row is a small
// fraction of its object; fromRow makes a T of its cells, which are in the order of the Columns.
// Where those are not printed, as in a replay or under an older CRD, whole objects are decoded.
func Rows[T any](ctx context.Context, view View, query Query, fromRow func(cells []string) (*T, error)) ([]*T, error) {
	return collect(ctx, view, query, func(item Object) (*T, error) {
		if !bytes.HasPrefix(item, []byte("[")) {
			return Decode[T](item)
		}
		cells, err := Decode[[]string](item)
		if err != nil {
			return nil, err
		}
		return fromRow(*cells)
	})
}

func collect[T any](ctx context.Context, view View, query Query, decode func(Object) (*T, error)) (all []*T, _ error) {
	for item, err := range view.List(ctx, query) {
		if err != nil {
			return nil, err
		}
		decoded, err := decode(item)
		if err != nil {
			culprit := Ref{Kind: query.Kind}
			if named, _ := Decode[metav1.PartialObjectMetadata](item); named != nil {
				culprit = query.Kind.Ref(named.Namespace, named.Name)
			}
			return nil, fmt.Errorf("%s: %w", culprit, err)
		}
		all = append(all, decoded)
	}
	return all, nil
}
