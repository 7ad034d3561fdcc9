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
	"github.com/clusterfn/clusterfn/internal/control/watch"
)

// A source sends one event at a time, so after a burst the next event waits behind all of those. During a burst a
// function therefore opens watches of its own and sweeps, and ignores what the source sends until that has caught up.

const (
	// A burst is more than burstSize events that led to work, at more than burstRate a second.
	burstSize = 30
	burstRate = 10
	// The source has caught up once it sends no more than burstSize in this time.
	caughtUp = 3 * time.Second

	causeBurst = "burst"
)

type burst struct {
	own, others []functions.Watch
	limiter     *rate.Limiter
	// opening is set during a burst, and open once a sweep behind the watches has been asked for.
	opening, open atomic.Bool
	ignored       atomic.Int32
}

func newBurst(f *loaded.Function) *burst {
	own, others := splitWatches(f)
	return &burst{own: own, others: others, limiter: rate.NewLimiter(burstRate, burstSize)}
}

// notify is [dispatch.Queue.Notify], but for a burst.
func (r *Receiver) notify(q *dispatch.Queue, origin context.Context, change watch.Change) bool { //nolint:revive // It stands for a method of q.
	b := r.bursts[q]
	asks := func(w functions.Watch) bool { return loaded.AsksFor(w, change.Hint) }
	watchable := slices.ContainsFunc(b.own, asks) && !slices.ContainsFunc(b.others, asks)
	if watchable && b.open.Load() && q.BrokenWatches() == 0 {
		b.ignored.Add(1)
		return true
	}
	queued := q.Notify(origin, change)
	if queued && watchable && !b.limiter.Allow() && !b.opening.Swap(true) {
		r.repair(func() { r.bypassSource(q, b) })
	}
	return queued
}

func (r *Receiver) bypassSource(q *dispatch.Queue, b *burst) {
	defer b.opening.Store(false)
	watching, cancel := context.WithCancel(r.running)
	defer cancel()
	q.Follow(watching, b.own)
	b.open.Store(true)
	q.Sweep(context.Background(), causeBurst)
	for r.sleep(caughtUp) && b.ignored.Swap(0) > burstSize { //nolint:revive // It only waits.
	}
	b.open.Store(false)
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
