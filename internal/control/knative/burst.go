package knative

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/apimachinery/pkg/util/sets"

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
	watches []functions.Watch
	limiter *rate.Limiter
	// opening is set during a burst, and open once a sweep behind the watches has been asked for.
	opening, open atomic.Bool
	ignored       atomic.Int32
}

func newBurst(f *loaded.Function) *burst {
	return &burst{watches: ownWatches(f), limiter: rate.NewLimiter(burstRate, burstSize)}
}

// notify is [dispatch.Queue.Notify], but for a burst.
func (r *Receiver) notify(q *dispatch.Queue, origin context.Context, change watch.Change) bool { //nolint:revive // It stands for a method of q.
	b := r.bursts[q]
	watchable := slices.ContainsFunc(b.watches, func(w functions.Watch) bool { return loaded.AsksFor(w, change.Hint) })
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
	q.Follow(watching, b.watches)
	b.open.Store(true)
	q.Sweep(context.Background(), causeBurst)
	for r.sleep(caughtUp) && b.ignored.Swap(0) > burstSize { //nolint:revive // It only waits.
	}
	b.open.Store(false)
	r.sleep(caughtUp) // The watches may be a little behind the source, and have yet to bring what was ignored.
}

// ownWatches returns the watches on the kinds that a function may list wherever it watches them. To watch those shows
// it nothing more.
func ownWatches(f *loaded.Function) []functions.Watch {
	rights := loaded.Accesses(f.Role())
	unlisted := sets.New[functions.Kind]()
	for _, w := range f.Watches {
		for _, needed := range loaded.Accesses([]functions.Permission{w.Kind.Allow("list").In(w.Namespaces...).Named(w.Names...)}) {
			if !slices.ContainsFunc(rights, func(right loaded.Access) bool { return right.Allows(needed) }) {
				unlisted.Insert(w.Kind)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(f.Watches), func(w functions.Watch) bool { return unlisted.Has(w.Kind) })
}

// MemberRights are those that a function needs in a burst.
func MemberRights(f *loaded.Function) (rights []functions.Permission) {
	for _, w := range ownWatches(f) {
		rights = append(rights, w.Kind.Allow("watch").In(w.Namespaces...).Named(w.Names...))
	}
	return rights
}
