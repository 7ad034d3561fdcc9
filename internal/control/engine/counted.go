package engine

import (
	"context"
	"slices"
	"sync"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// countedKey is a key whose plan has a removal, and so waits for the end of a sweep's count.
type countedKey struct {
	events.Key
	// Listed says that the sweep's summary has yet to count the key.
	Listed bool `json:"listed,omitempty"`
}

// countedKeys collects them from all the passes of a process.
type countedKeys struct {
	mutex sync.Mutex
	// into is nil while no sweep counts.
	into *[]countedKey
}

// add reports whether a sweep is still counting. Many keys can share one removal, so the limit on removals does not
// bound them. Those beyond the bound here are left to the next sweep.
func (c *countedKeys) add(key countedKey) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.into == nil {
		return false
	}
	keys := *c.into
	if i := slices.IndexFunc(keys, func(known countedKey) bool { return known.Key == key.Key }); i >= 0 {
		keys[i].Listed = keys[i].Listed || key.Listed
	} else if len(keys) < maxWakeKeys {
		*c.into = append(*c.into, key)
	}
	return true
}

func (c *countedKeys) collectInto(keys *[]countedKey) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.into = keys
}

// whileCounting puts off every plan with a removal until do has returned.
func (e *Engine) whileCounting(s *Sweep, do func()) {
	s.Counted = slices.Clone(s.Counted) // The wake that brought the sweep may be delivered again.
	e.counted.collectInto(&s.Counted)
	defer e.counted.collectInto(nil)
	defer e.brake.CountInto(&s.Removals)()
	do()
}

// visitCounted gives those plans their pass, and reports whether all have had it. If the count was over the limit,
// the brake is on by now, and they go on without their removals.
func (e *Engine) visitCounted(ctx context.Context, s *Sweep, budget budget) (done bool) {
	var mutex sync.Mutex
	var further []functions.Ref
	started := e.inParallel(ctx, len(s.Counted), budget, func(i int) {
		counted := s.Counted[i]
		keys, _ := e.resolve([]events.Key{counted.Key}) // One that the function no longer has is dropped.
		for _, key := range e.ours(keys) {
			ended := e.visit(ctx, key, e.budget(answerBudget, false), reconcile.Request{Sweeping: true})
			mutex.Lock()
			if counted.Listed {
				s.count(key, ended)
			} else {
				s.countFollowUp(key, ended)
			}
			further = append(further, ended.Then...)
			mutex.Unlock()
		}
	})
	s.Counted = s.Counted[started:]
	_ = e.visitAll(ctx, further, e.budget(answerBudget, false), s.countFollowUp)
	return len(s.Counted) == 0
}
