package dispatch

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/client-go/util/workqueue"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// maxOvertaking is how many items may pass a sweep's next key, so that a stream of events cannot stop a sweep.
const maxOvertaking = 8

// Queue is the work of one function.
type Queue struct {
	Options
	Function *loaded.Function

	dispatcher    *Dispatcher
	reconciler    *reconcile.Reconciler
	lists         []sweepList
	backoff       workqueue.TypedRateLimiter[item]
	sweepLimit    *rate.Limiter
	brokenWatches atomic.Int32

	// mutex guards the rest. It is never held during a request.
	mutex sync.Mutex
	items workqueue.TypedInterface[item]
	// entries has each item that is queued, running or parked.
	entries             map[item]*entry
	workers, overtaking int
	// payloadBytes is the size of the events that wait to be routed.
	payloadBytes int
	sweep        *sweep
	echoes       echoes
	shared       *reconcile.Page
}

// item is a key. With an action, it is an event to route. The zero item is the next step of the sweep.
type item struct {
	functions.Ref
	action functions.Action
}

// entry is what is known of an item between its turns.
type entry struct {
	job
	queued, running bool
	askedAt         time.Time
	parking
}

// job is what one turn starts from.
type job struct {
	// origin carries the trace and the id of the event that last asked for the item. It never ends.
	origin context.Context //nolint:containedctx // It is only read for those values.
	event  event
	visits []visit
	// shared is set in a crowd.
	shared *reconcile.Page
}

// Enqueue asks for a pass over each key that the function works on.
func (q *Queue) Enqueue(origin context.Context, keys ...functions.Ref) {
	q.locked(func() { q.addKeys(origin, keys) })
}

// Busy reports whether a key is queued, is being worked on, or waits.
func (q *Queue) Busy() (busy bool) {
	q.locked(func() { busy = len(q.entries) > 0 || q.sweep != nil })
	return busy
}

// Working is Busy, but leaves out the keys that only wait.
func (q *Queue) Working() (working bool) {
	q.locked(func() { working = q.workers > 0 })
	return working
}

// Step gives the next item its turn, and reports whether there was one.
func (q *Queue) Step(ctx context.Context) bool {
	next, job, found := q.take()
	if !found {
		return false
	}
	ctx, cancel := q.WithTimeout(withOrigin{ctx, job.origin}, reconcile.LongestPass)
	defer cancel()
	var parked *Parked
	switch {
	case next == item{}:
		parked = q.stepSweep(ctx)
	case next.action != "":
		parked = q.stepEvent(ctx, next, job)
	default:
		parked = q.stepKey(ctx, next, job)
	}
	q.locked(func() { q.finish(next, parked) })
	return true
}

func (q *Queue) locked(do func()) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	do()
}

func (q *Queue) addKeys(origin context.Context, keys []functions.Ref) {
	for _, key := range keys {
		if !q.works(key) {
			continue
		}
		q.add(item{Ref: key}).origin = origin
		if q.sweep != nil {
			q.sweep.asked[key] = q.Now()
		}
	}
}

// add queues an item, unless it is queued already. One that is running gets another turn afterwards.
func (q *Queue) add(added item) *entry {
	e := q.entry(added)
	for i := range e.visits {
		e.visits[i].readLive() // Whatever asks now may be newer than the sweep's page.
	}
	e.queued = true
	e.askedAt = q.Now()
	q.items.Add(added)
	q.hire()
	return e
}

func (q *Queue) entry(of item) *entry {
	if q.entries[of] == nil {
		q.entries[of] = &entry{job: job{origin: context.Background()}}
	}
	return q.entries[of]
}

// take gives a sweep's keys only the turns that events leave, so an event never waits behind a page.
func (q *Queue) take() (next item, _ job, found bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.overtaking++
	for (q.items.Len() == 0 || q.overtaking > maxOvertaking) && q.feedFromSweep() {
		q.overtaking = 0
	}
	if q.items.Len() == 0 {
		return next, job{}, false
	}
	next, _ = q.items.Get()
	e := q.entries[next]
	taken := e.job
	taken.shared = q.shareReads(e.askedAt)
	q.payloadBytes -= len(taken.event.Object)
	e.job = job{origin: taken.origin}
	e.queued, e.running = false, true
	q.hire()
	return next, taken, true
}

// finish ends a turn. parked is nil if the item needs no other.
func (q *Queue) finish(done item, parked *Parked) {
	e := q.entries[done]
	e.running = false
	q.items.Done(done)
	q.park(done, e, parked)
	q.hire()
}

// hire starts one more worker if there is work for it. An idle queue has none.
func (q *Queue) hire() {
	ctx := q.dispatcher.running
	hasWork := q.items.Len() > 0 || q.sweep != nil && len(q.sweep.visits) > 0
	if !hasWork || ctx == nil || ctx.Err() != nil || q.workers == q.Function.Parallelism {
		return
	}
	q.workers++
	q.dispatcher.workers.Go(func() {
		for ctx.Err() == nil && q.Step(ctx) { //nolint:revive // Step is the work.
		}
		q.locked(func() {
			q.workers--
			q.hire()
		})
	})
}

// withOrigin ends with its context, and has its origin's values.
type withOrigin struct {
	context.Context
	origin context.Context //nolint:containedctx // It is only read for its values.
}

func (c withOrigin) Value(key any) any {
	if value := c.origin.Value(key); value != nil {
		return value
	}
	return c.Context.Value(key)
}
