package engine

import (
	"sync"

	"github.com/clusterfn/clusterfn/functions"
)

// keyTable lets a process run one pass per key at a time.
type keyTable struct {
	mutex sync.Mutex
	busy  map[functions.Ref]*claim
}

type claim struct {
	table *keyTable
	key   functions.Ref
	// again holds a signal once someone else has asked for the key.
	again chan struct{}
}

// claim returns nil for a busy key, whose holder then looks again.
func (t *keyTable) claim(key functions.Ref) *claim {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if holder := t.busy[key]; holder != nil {
		select {
		case holder.again <- struct{}{}:
		default:
		}
		return nil
	}
	if t.busy == nil {
		t.busy = map[functions.Ref]*claim{}
	}
	t.busy[key] = &claim{table: t, key: key, again: make(chan struct{}, 1)}
	return t.busy[key]
}

// release frees the key, and reports whether someone asked for it meanwhile.
func (c *claim) release() (asked bool) {
	c.table.mutex.Lock()
	defer c.table.mutex.Unlock()
	delete(c.table.busy, c.key)
	return len(c.again) > 0
}
