package dispatch

import (
	"math"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/client-go/util/workqueue"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

const (
	firstBackoff   = 500 * time.Millisecond
	longestBackoff = 30 * time.Second
	// sweepLateness is how late a sweep may reach a key, after a delayed ping or a cold start, and still be in time
	// for a deadline that was left to it.
	sweepLateness = time.Minute
	// sweepBurst sweeps may start at once, and then one in each SweepInterval.
	sweepBurst = 3
)

// Options connect a queue to its surroundings. The dispatcher sets the clock.
type Options struct {
	reconcile.Options
	Limits
	// Watcher opens the function's watches.
	Watcher kube.Watcher
	// Sweeps is where a sweep finds the last one's summary, and leaves its own.
	Sweeps state.Store
}

// Limits say how far a queue follows its work.
type Limits struct {
	// Horizon is how far off a deadline may be, and still get a timer. A later sweep finds one that is further off.
	Horizon time.Duration
	// End, if set, is when waits are no longer followed. Nor is a loop then, since that has no end.
	End time.Time
	// Retries is how often in a row a transient error is tried again.
	Retries int
	// SweepInterval bounds the sweeps that events can cause, whoever sends them.
	SweepInterval time.Duration
	// Announced is how many of a sweep's changes get their Events. More would double the writes of a large one.
	Announced int
}

// Unbounded is a Horizon for a run in which no sweep comes by itself.
const Unbounded = time.Duration(math.MaxInt64)

// Periodic returns the limits for a function that is swept once in each period. Its retries last about that long.
func Periodic(period time.Duration) Limits {
	const untilLongest = 6
	return Limits{
		Horizon: period + sweepLateness, Retries: untilLongest + int(period/longestBackoff),
		SweepInterval: min(10*time.Second, period/2), Announced: 10,
	}
}

// Add gives a function its queue. It must come before Start.
func (d *Dispatcher) Add(function *loaded.Function, options Options) *Queue {
	options.Clock = d.clock
	q := &Queue{
		Options: options, Function: function, dispatcher: d, lists: listsToSweep(function),
		reconciler: reconcile.New(function, options.Options),
		items:      workqueue.NewTyped[item](), entries: map[item]*entry{}, echoes: echoes{claims: map[functions.Ref]*claim{}},
		backoff:    workqueue.NewTypedItemExponentialFailureRateLimiter[item](firstBackoff, longestBackoff),
		sweepLimit: rate.NewLimiter(rate.Every(options.SweepInterval), sweepBurst),
	}
	d.queues = append(d.queues, q)
	return q
}
