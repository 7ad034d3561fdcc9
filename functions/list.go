package functions

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"iter"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// List is [View.List], decoded and collected. Give it a T with only the fields that you need:
// one object that does not fit T fails the list, and a CRD accepts numbers and times that Go cannot hold.
func List[T any](ctx context.Context, view View, query Query) (all []*T, _ error) {
	for item, err := range decoded(ctx, view, query, Decode[T]) {
		if err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, nil
}

// Rows reads a long list of which only the query's Columns matter. A row is a small fraction of
// its object; fromRow makes a T of its cells, which are in the order of the Columns. Where those
// are not printed, as in a replay or under an older CRD, whole objects are decoded.
func Rows[T any](ctx context.Context, view View, query Query, fromRow func(cells []string) (*T, error)) iter.Seq2[*T, error] {
	return decoded(ctx, view, query, func(item Object) (*T, error) {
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

func decoded[T any](ctx context.Context, view View, query Query, decode func(Object) (*T, error)) iter.Seq2[*T, error] {
	return func(yield func(*T, error) bool) {
		for item, err := range view.List(ctx, query) {
			if err != nil {
				yield(nil, err)
				return
			}
			value, err := decode(item)
			if err != nil {
				named, _ := Decode[metav1.PartialObjectMetadata](item)
				named = cmp.Or(named, &metav1.PartialObjectMetadata{})
				err = fmt.Errorf("%s: %w", query.Kind.Ref(named.Namespace, named.Name), err)
			}
			if !yield(value, err) {
				return
			}
		}
	}
}
