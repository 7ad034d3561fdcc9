package reconcile

import (
	"context"
	"iter"
	"sync"
	"sync/atomic"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/children"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/scratch"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// maxSharedBytes limits each list that a page holds.
const maxSharedBytes = 4 * kube.MaxPageBytes

// Page has the reads that some keys share: those on one page of a list, or neighbours in a long queue.
type Page struct {
	ListedAt time.Time
	// Children is set for a page of subjects that have some.
	Children *children.Index

	// ticks orders the reads of premises, and the requests for them.
	ticks    atomic.Int64
	premises memo[functions.Ref, *premiseRead]
	state    state.Reading
	objects  memo[functions.Ref, functions.Object]
	lists    memo[functions.Query, []functions.Object]
	scratch  scratch.Pad
}

type premiseRead struct {
	mutex   sync.Mutex
	began   int64
	at      time.Time
	version string
}

// liveVersion returns an object's version from a read that began after this call, or less than tolerance before it.
// The keys of a page that ask meanwhile share that read. The page may be nil.
func (p *Page) liveVersion(ctx context.Context, r *Reconciler, ref functions.Ref, tolerance time.Duration) (string, error) {
	if p == nil {
		p = &Page{}
	}
	asked := p.ticks.Add(1)
	last, _ := p.premises.get(ref, func() (*premiseRead, error) { return &premiseRead{}, nil })
	last.mutex.Lock()
	defer last.mutex.Unlock()
	if now := r.Now(); last.began < asked && now.Sub(last.at) >= tolerance {
		began := p.ticks.Add(1)
		live, err := r.Cluster.Get(ctx, ref)
		if err != nil {
			return "", err
		}
		last.began, last.at, last.version = began, now, kube.MetaOf(live).ResourceVersion
	}
	return last.version, nil
}

type sharedView struct{ *view }

func (s sharedView) Get(ctx context.Context, ref functions.Ref) (functions.Object, error) {
	s.noteRead(ref)
	return s.page.objects.get(ref, func() (functions.Object, error) { return s.cluster.Get(ctx, ref) })
}

func (s sharedView) List(ctx context.Context, query functions.Query) iter.Seq2[functions.Object, error] {
	s.noteRead(query.Kind.Ref("", ""))
	return func(yield func(functions.Object, error) bool) {
		items, err := s.page.lists.get(query, func() ([]functions.Object, error) { return s.listToShare(ctx, query) })
		if err != nil {
			yield(nil, err)
		} else if items == nil {
			s.view.List(ctx, query)(yield)
		}
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}

// listToShare returns nil for a list that is too long to hold. Each key then pages through it, and can stop where it likes.
func (s sharedView) listToShare(ctx context.Context, query functions.Query) ([]functions.Object, error) {
	items, size := []functions.Object{}, 0
	for page, err := range kube.Pages(ctx, s.cluster, query) {
		if err != nil {
			return nil, err
		}
		for _, item := range page.Items {
			size += len(item)
		}
		if size > maxSharedBytes {
			return nil, nil
		}
		items = append(items, page.Items...)
	}
	return items, nil
}
