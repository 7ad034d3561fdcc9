// Package watch keeps one watch open for each query, however many listen to it, and tells them of its gaps.
// It holds no object: unlike an informer, it never lists what exists.
package watch

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// maxWatches bounds the memory and the connections that waits can take.
const maxWatches = 1024

var errTooMany = fmt.Errorf("the process has its limit of %d watches open", maxWatches)

// Change is what happened to one object.
type Change struct {
	functions.Hint
	// Version is the resourceVersion that the change made, if that is known.
	Version string
}

// Listener hears of one query. Its calls must not block, since other listeners wait for them.
type Listener struct {
	Changed func(Change)
	// Synced says that each later change will be seen, and that earlier ones may have been missed.
	Synced func()
	// Broke says that changes are missed until the next Synced. It is called for each attempt that fails.
	Broke func(cause error)
}

type subscription struct {
	Listener
	cluster kube.Watcher
}

// Hub is the watches of one process. The zero value has none.
type Hub struct {
	mutex   sync.Mutex
	streams map[functions.Query]*stream
}

// Subscribe tells a listener of the changes after a version, which may be empty, until cancel is called. Where that
// cannot be promised, the listener gets Synced. It is never called before Subscribe has returned.
func (h *Hub) Subscribe(cluster kube.Watcher, query functions.Query, version string, listener Listener) (cancel func()) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	s := h.streams[query]
	switch {
	case s == nil && len(h.streams) >= maxWatches:
		go listener.Broke(errTooMany)
		return func() {}
	case s == nil:
		s = h.open(query, version)
	case s.synced && !kube.NoLater(s.position, version):
		go listener.Synced()
	}
	added := &subscription{listener, cluster}
	s.subscriptions = append(slices.Clip(s.subscriptions), added)
	return sync.OnceFunc(func() { h.unsubscribe(s, added) })
}

func (h *Hub) open(query functions.Query, version string) *stream {
	ctx, stop := context.WithCancel(context.Background())
	s := &stream{mutex: &h.mutex, query: query, stop: stop, position: version, synced: version != ""}
	if h.streams == nil {
		h.streams = map[functions.Query]*stream{}
	}
	h.streams[query] = s
	go s.run(ctx, version)
	return s
}

func (h *Hub) unsubscribe(s *stream, leaving *subscription) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	s.subscriptions = slices.DeleteFunc(slices.Clone(s.subscriptions), func(other *subscription) bool { return other == leaving })
	if len(s.subscriptions) == 0 {
		s.stop()
		delete(h.streams, s.query)
	}
}
