package yamlfn

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/scratch"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

// maxLocalBytes is how much a page keeps of the lists of namespaces that it has left behind.
const maxLocalBytes = 4 << 20

// pageLists are the lists that the subjects on one page share, decoded.
type pageLists struct {
	mutex sync.Mutex
	lists map[listID]*sharedList
	// localBytes is the size of those that not all subjects read.
	localBytes int
}

type listID struct {
	read      *read
	namespace string
}

type sharedList struct {
	mutex  sync.Mutex
	common bool
	decodedList
}

// decodedList has no objects if the list was longer than the limit under which it was read. bytes is then a lower bound.
type decodedList struct {
	objects   []any
	concealed []string
	bytes     int
}

// sharedList reads a list once for a page.
func (e *evaluation) sharedList(ctx context.Context, page *scratch.Pad, r *read, query functions.Query) ([]any, error) {
	all := scratch.At[pageLists](page, e.function)
	shared := all.entry(listID{r, query.Namespace}, e.isCommon(r))
	readUpTo := func(limit int) (_ decodedList, err error) {
		shared.mutex.Lock()
		defer shared.mutex.Unlock()
		if shared.objects == nil && shared.bytes <= limit {
			if shared.decodedList, err = e.decodeList(ctx, r, query, limit); !shared.common {
				all.grow(query.Namespace, shared.bytes)
			}
		}
		return shared.decodedList, err
	}
	// The turn to hold much memory is awaited with no lock held, since the decision that has it may want this list.
	list, err := readUpTo(expression.LightBytes)
	if err == nil && list.objects == nil {
		if err = e.scope.TakeTurn(); err == nil {
			list, err = readUpTo(expression.MaxBytes)
		}
	}
	if err != nil {
		return nil, err
	}
	e.learn(r.variable, list.concealed)
	return list.objects, e.scope.HoldBytes(list.bytes)
}

func (p *pageLists) entry(id listID, common bool) *sharedList {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.lists == nil {
		p.lists = map[listID]*sharedList{}
	}
	if p.lists[id] == nil {
		p.lists[id] = &sharedList{common: common}
	}
	return p.lists[id]
}

// grow makes room for a list of one namespace. A page has its subjects in the order of their namespaces.
func (p *pageLists) grow(namespace string, bytes int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.localBytes += bytes; p.localBytes > maxLocalBytes {
		maps.DeleteFunc(p.lists, func(id listID, list *sharedList) bool { return !list.common && id.namespace != namespace })
		p.localBytes = bytes
	}
}

func (e *evaluation) decodeList(ctx context.Context, r *read, query functions.Query, limit int) (decodedList, error) {
	list := decodedList{objects: []any{}}
	for raw, err := range e.view.List(ctx, query) {
		if err != nil {
			return decodedList{}, err
		}
		object, err := decodeObject(query.Kind, raw)
		if err != nil {
			return decodedList{}, err
		}
		list.concealed = append(list.concealed, e.admit(r.kind, object)...)
		list.objects = append(list.objects, object.Object)
		if list.bytes += expression.Footprint(object.Object); list.bytes > limit {
			return decodedList{bytes: list.bytes}, nil
		}
	}
	slices.Sort(list.concealed)
	list.concealed = slices.Compact(list.concealed)
	return list, nil
}
