package knative

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/recent"
	"github.com/clusterfn/clusterfn/internal/control/watch"
)

// A source sends one event at a time, so after a burst the next event waits behind all of those. During a burst a
// function therefore opens watches of its own, and ignores the source's events for what those have told it. If the source
// is also far behind with earlier changes, other than the function's own writes, one sweep takes the place of those.

const (
	// A burst is more than burstSize events that led to work, at more than burstRate a second.
	burstSize = 30
	burstRate = 10
	// The source has caught up once it sends no more than burstSize in this time.
	caughtUp = 3 * time.Second
	// watchLag is how far a watch is likely to be behind a source that is keeping up.
	watchLag = 20 * time.Millisecond

	causeBurst = "burst"
)

type burst struct {
	own, others []functions.Watch
	limiter     *rate.Limiter
	begun       atomic.Bool
	// bypass is set while the watches are open.
	bypass atomic.Pointer[bypass]
}

type bypass struct {
	// told are the changes that the watches have brought.
	told       recent.Cache[changeID, bool]
	swept      atomic.Bool
	fromSource atomic.Int32
}

// changeID is what an event shows of a change. With no object, it stands for all of one action.
type changeID struct {
	object  functions.Ref
	action  functions.Action
	version string
}

func idOf(change watch.Change) changeID {
	if change.Object == nil {
		change.Version = ""
	}
	return changeID{change.Ref, change.Action, change.Version}
}

func newBurst(f *loaded.Function) *burst {
	own, others := splitWatches(f)
	return &burst{own: own, others: others, limiter: rate.NewLimiter(burstRate, burstSize)}
}

// notify is [dispatch.Queue.Notify], but for a burst.
func (r *Receiver) notify(q *dispatch.Queue, origin context.Context, change watch.Change) bool { //nolint:revive // It stands for a method of q.
	b := r.bursts[q]
	asks := func(w functions.Watch) bool { return loaded.AsksFor(w, change.Hint) }
	if !slices.ContainsFunc(b.own, asks) || slices.ContainsFunc(b.others, asks) {
		return q.Notify(origin, change)
	}
	open := b.bypass.Load()
	if open != nil {
		open.fromSource.Add(1)
		if change.Version == "" && !open.told.Get(idOf(change)) && q.Wrote(change.Ref) {
			r.sleep(watchLag) // To take this for an echo would cost a read, and the watch is about to tell.
		}
		if q.BrokenWatches() == 0 && (open.swept.Load() || open.told.Get(idOf(change))) {
			return true
		}
	}
	behind := open != nil && !q.Wrote(change.Ref) // Asked first, since the event may lead to a write.
	queued := q.Notify(origin, change)
	switch {
	case !queued || b.limiter.Allow():
	case !b.begun.Swap(true):
		r.repair(func() { r.bypassSource(q, b) })
	case behind && !open.swept.Swap(true):
		q.Sweep(context.Background(), causeBurst)
	}
	return queued
}

func (r *Receiver) bypassSource(q *dispatch.Queue, b *burst) {
	defer b.begun.Store(false)
	watching, cancel := context.WithCancel(r.running)
	defer cancel()
	open := &bypass{}
	q.Follow(watching, b.own, func(change watch.Change) {
		open.told.Put(idOf(change), true)
		q.Notify(context.Background(), change)
	})
	b.bypass.Store(open)
	for r.sleep(caughtUp) && open.fromSource.Swap(0) > burstSize { //nolint:revive // It only waits.
	}
	b.bypass.Store(nil)
	r.sleep(caughtUp) // The watches may be a little behind the source, and have yet to bring what was ignored.
}

// splitWatches returns the watches that a function may open itself, and the others. To watch what it may list shows it
// nothing more.
func splitWatches(f *loaded.Function) (own, others []functions.Watch) {
	rights := loaded.Accesses(f.Role())
	lacking := func(needed loaded.Access) bool {
		return !slices.ContainsFunc(rights, func(right loaded.Access) bool { return right.Allows(needed) })
	}
	for _, w := range f.Watches {
		if slices.ContainsFunc(loaded.Accesses([]functions.Permission{w.Kind.Allow("list").In(w.Namespaces...).Named(w.Names...)}), lacking) {
			others = append(others, w)
		} else {
			own = append(own, w)
		}
	}
	return own, others
}

// MemberRights are those that a function needs in a burst.
func MemberRights(f *loaded.Function) (rights []functions.Permission) {
	own, _ := splitWatches(f)
	for _, w := range own {
		rights = append(rights, w.Kind.Allow("watch").In(w.Namespaces...).Named(w.Names...))
	}
	return rights
}
