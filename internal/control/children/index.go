package children

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

const (
	// minIndexed is the fewest subjects for which an index spares requests.
	minIndexed = 3
	// maxIndexBytes bounds each of an index's lists. Past it, each subject lists its own children.
	maxIndexBytes = 2 * kube.MaxPageBytes
)

// Index finds the children of all the subjects on one page of a sweep with one list for each kind. It is as old as
// that page, which is safe since each write to a child is guarded.
type Index struct {
	function string
	chore    *functions.Chore
	keys     []functions.Ref

	mutex sync.Mutex
	// lists has nil for one that has failed, or was too large.
	lists map[functions.Query]*indexed
}

type indexed struct {
	objects map[functions.Ref]functions.Object
	byOwner map[string][]functions.Ref
}

// NewIndex returns nil if an index would be of no use. It makes no request.
func NewIndex(function string, chore *functions.Chore, keys []functions.Ref) *Index {
	if len(keys) < minIndexed || !slices.ContainsFunc(chore.Children, HostLists) {
		return nil
	}
	return &Index{function: function, chore: chore, keys: keys, lists: map[functions.Query]*indexed{}}
}

// owned returns the objects that are labelled as children of the page's subjects, or nil.
func (x *Index) owned(ctx context.Context, view functions.View, kind functions.ChildKind) *indexed {
	return x.list(ctx, view, kind, "", func() string {
		owners := make([]string, len(x.keys))
		for i, key := range x.keys {
			owners[i] = ownedBy(x.function, key, functions.Ref{}).Label()
		}
		return ownerSelector(owners...)
	})
}

// foreign returns the objects that have one of the kind's names and are not the function's, or nil.
func (x *Index) foreign(ctx context.Context, view functions.View, kind functions.ChildKind) *indexed {
	return x.list(ctx, view, kind, "foreign", func() string { return marks.FunctionLabel + "!=" + x.function })
}

func (x *Index) list(ctx context.Context, view functions.View, kind functions.ChildKind, name string, selector func() string) *indexed {
	if x == nil {
		return nil
	}
	x.mutex.Lock()
	defer x.mutex.Unlock()
	id := functions.Query{Kind: kind.Kind, Labels: name}
	if _, tried := x.lists[id]; !tried {
		x.lists[id] = readIndexed(ctx, view, queriesFor(kind, Scopes(x.chore, kind), selector()))
	}
	return x.lists[id]
}

// readIndexed drops any error, which each subject then meets in a list of its own.
func readIndexed(ctx context.Context, view functions.View, queries []functions.Query) *indexed {
	found, size := &indexed{map[functions.Ref]functions.Object{}, map[string][]functions.Ref{}}, 0
	for _, query := range queries {
		for object, err := range view.List(ctx, query) {
			size += len(object)
			if err != nil || size > maxIndexBytes {
				return nil
			}
			live := kube.MetadataOf(object)
			ref, owner := query.Kind.Ref(live.Namespace, live.Name), live.Labels[marks.OwnerLabel]
			found.objects[ref] = object
			found.byOwner[owner] = append(found.byOwner[owner], ref)
		}
	}
	return found
}

// ownerSelector selects the children of some owners, and all shared ones. The values are hashes, and need no escaping.
func ownerSelector(owners ...string) string {
	return fmt.Sprintf("%s in (%s,%s)", marks.OwnerLabel, strings.Join(owners, ","), marks.SharedOwner)
}

func queriesFor(kind functions.ChildKind, scopes []string, selector string) (queries []functions.Query) {
	for _, namespace := range scopes {
		queries = append(queries, kube.ByName(functions.Query{Kind: kind.Kind, Namespace: namespace, Labels: selector}, kind.Names)...)
	}
	return queries
}

// lookUp returns the object that has a wanted child's name, and that the list of the key's children did not have.
func (f *Family) lookUp(ctx context.Context, steps *Steps, ref functions.Ref) (functions.Object, error) {
	kind := *KindOf(f.Chore, ref.Kind)
	if len(kind.Names) == 0 || !slices.Contains(f.indexedKinds, kind.Kind) {
		return f.View.Get(ctx, ref)
	}
	foreign := f.Index.foreign(ctx, f.View, kind)
	if foreign == nil {
		return f.View.Get(ctx, ref)
	}
	steps.AssumesFreeName = steps.AssumesFreeName || foreign.objects[ref] == nil
	return foreign.objects[ref], nil
}
