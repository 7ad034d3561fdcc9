package reconcile

import (
	"errors"
	"sync"

	"github.com/clusterfn/clusterfn/functions"
)

// memo reads each key once, however many ask at the same time. A failed read is not kept: it fails
// only the caller that made it, and the next caller reads again.
type memo[K comparable, V any] struct{ entries sync.Map }

type memoEntry[V any] struct {
	mutex sync.Mutex
	known bool
	value V
	err   error
}

func (m *memo[K, V]) get(key K, read func() (V, error)) (V, error) {
	stored, _ := m.entries.LoadOrStore(key, &memoEntry[V]{})
	entry := stored.(*memoEntry[V])
	entry.mutex.Lock()
	defer entry.mutex.Unlock()
	if !entry.known {
		entry.value, entry.err = read()
		// A missing kind is an answer too, and a function may ask after an optional one for every key.
		entry.known = entry.err == nil || errors.Is(entry.err, functions.ErrKindNotServed)
	}
	return entry.value, entry.err
}
