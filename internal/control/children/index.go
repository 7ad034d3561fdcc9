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
	// minAlike is the fewest children of one name, or in one namespace, for which a list is cheaper than a read of each.
	minAlike = 20
	// maxIndexBytes bounds each of an index's lists. Past it, each subject lists its own children.
	maxIndexBytes = 2 * kube.MaxPageBytes
)

// Index finds the children of all the subjects on one page of a sweep with one list for each kind. It is as old as
// that page, which is safe since each write to a child is guarded.
type Index struct {
	function string
	chore    *functions.Chore
	keys     []functions.Ref
	census   *Census
	lists    lists
}

// Census has all of a function's children in other namespaces than their subjects', for all the pages of a sweep. The API
// server would otherwise go through every object of the kind for each page.
type Census struct{ lists lists }

type lists struct {
	mutex sync.Mutex
	// read has nil for one that has failed, or was too large.
	read map[functions.Query]*indexed
}

// get reads a list once, under a name.
func (l *lists) get(kind functions.Kind, name string, read func() *indexed) *indexed {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	id := functions.Query{Kind: kind, Labels: name}
	if l.read == nil {
		l.read = map[functions.Query]*indexed{}
	}
	if _, tried := l.read[id]; !tried {
		l.read[id] = read()
	}
	return l.read[id]
}

type indexed struct {
	objects map[functions.Ref]functions.Object
	byOwner map[string][]functions.Ref
}

// NewIndex returns nil if an index would be of no use. It makes no request. The census may be nil.
func NewIndex(function string, chore *functions.Chore, keys []functions.Ref, census *Census) *Index {
	if len(keys) < minIndexed || !slices.ContainsFunc(chore.Children, HostLists) {
		return nil
	}
	return &Index{function: function, chore: chore, keys: keys, census: census}
}

// owned returns the objects that are labelled as children of the page's subjects, or nil.
func (x *Index) owned(ctx context.Context, view functions.View, kind functions.ChildKind) *indexed {
	if x == nil {
		return nil
	}
	if x.census != nil && kind.Elsewhere {
		all := x.census.lists.get(kind.Kind, "", func() *indexed { return x.read(ctx, view, kind, marks.FunctionLabel+"="+x.function) })
		if all != nil {
			return all
		}
	}
	return x.lists.get(kind.Kind, "", func() *indexed {
		owners := make([]string, len(x.keys))
		for i, key := range x.keys {
			owners[i] = ownedBy(x.function, key, functions.Ref{}).Label()
		}
		return x.read(ctx, view, kind, ownerSelector(owners...))
	})
}

// foreign returns the objects that have one of the kind's names and are not the function's, or nil.
func (x *Index) foreign(ctx context.Context, view functions.View, kind functions.ChildKind) *indexed {
	return x.lists.get(kind.Kind, "foreign", func() *indexed { return x.read(ctx, view, kind, marks.FunctionLabel+"!="+x.function) })
}

func (x *Index) read(ctx context.Context, view functions.View, kind functions.ChildKind, selector string) *indexed {
	return readIndexed(ctx, view, queriesFor(kind, Scopes(x.chore, kind), selector))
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

// findMany adds to Seen what has the names of many wanted children that it lacks: with one list for those that share a name,
// and then one for those that share a namespace.
func (f *Family) findMany(ctx context.Context, wanted []functions.Child) {
	f.findAlike(ctx, wanted, func(ref functions.Ref) functions.Ref { return ref.Kind.Ref("", ref.Name) })
	f.findAlike(ctx, wanted, func(ref functions.Ref) functions.Ref { return ref.Kind.Ref(ref.Namespace, "") })
}

func (f *Family) findAlike(ctx context.Context, wanted []functions.Child, common func(functions.Ref) functions.Ref) {
	var groups []functions.Ref // A replay needs the requests in one order.
	unseen := map[functions.Ref][]functions.Ref{}
	for _, child := range wanted {
		if _, seen := f.Seen[child.Target]; !seen {
			group := common(child.Target)
			if unseen[group] = append(unseen[group], child.Target); len(unseen[group]) == minAlike {
				groups = append(groups, group)
			}
		}
	}
	for _, group := range groups {
		kind := *KindOf(f.Chore, group.Kind)
		if !HostLists(kind) {
			continue
		}
		scopes := []string{group.Namespace}
		if group.Name != "" {
			kind.Names, scopes = []string{group.Name}, Scopes(f.Chore, kind)
		}
		if found := readIndexed(ctx, f.View, queriesFor(kind, scopes, "")); found != nil {
			for _, ref := range unseen[group] {
				f.see(ref, found.objects[ref])
			}
		}
	}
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
