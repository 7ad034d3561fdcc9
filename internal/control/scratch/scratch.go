// Package scratch is memory in which a function may keep what only spares it requests and work. It can be lost at any time.
package scratch

import (
	"sync"

	"github.com/clusterfn/clusterfn/functions"
)

// Pad holds values by key. The zero Pad is empty.
type Pad struct{ values sync.Map }

// At returns the value under a key, which is at first a zero T. On a nil Pad, each call gets a new one.
func At[T any, K comparable](pad *Pad, key K) *T {
	if pad == nil {
		return new(T)
	}
	stored, found := pad.values.Load(key)
	if !found {
		stored, _ = pad.values.LoadOrStore(key, new(T))
	}
	value, _ := stored.(*T)
	return value
}

// Pads are those of one decision or route. Any may be nil.
type Pads struct {
	// Process lasts as long as the function's queue, and Page as long as the cache of [functions.View.Shared].
	Process, Page *Pad
	// AfterPlan, if set, takes a function to call once the host has no more use for the decision's plan.
	AfterPlan func(func())
	// Hurried says that a route must not wait for anything. If it fails, a worker asks it again.
	Hurried bool
}

// Of returns a view's pads.
func Of(view functions.View) Pads {
	if holder, has := view.(interface{ Scratch() Pads }); has {
		return holder.Scratch()
	}
	return Pads{}
}
