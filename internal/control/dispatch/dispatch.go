// Package dispatch says when each key gets a pass. Each function has a [Queue], in which events, waits that have ended
// and sweeps all become keys, and one key is worked on by one worker at a time.
//
// A pod and the command line call [Dispatcher.Start]. A replay calls [Queue.Step] itself, on a clock of its own.
// Nothing here is stored: a process that starts with an empty queue and one sweep has lost nothing.
package dispatch

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/clock"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/watch"
)

const (
	// maxSweeps at once bounds the pages that a group holds. One that lasts longer than sweepLease stops counting,
	// so that functions which hang cannot keep the others from sweeping.
	maxSweeps  = 3
	sweepLease = 10 * time.Second
	idlePoll   = 2 * time.Millisecond
)

// Watches is a [watch.Hub], or a replay's stand-in for one.
type Watches interface {
	Subscribe(cluster kube.Watcher, query functions.Query, version string, listener watch.Listener) (cancel func())
}

// Dispatcher runs the queues of one process. Each has workers of its own, so none can take another's share.
type Dispatcher struct {
	clock   clock.Clock
	watches Watches
	queues  []*Queue
	sweeps  *semaphore.Weighted

	running context.Context //nolint:containedctx // Workers start whenever work comes.
	workers sync.WaitGroup
}

// New returns a dispatcher with no queue.
func New(clock clock.Clock, watches Watches) *Dispatcher {
	return &Dispatcher{clock: clock, watches: watches, sweeps: semaphore.NewWeighted(maxSweeps)}
}

// Queues are those that have been added.
func (d *Dispatcher) Queues() []*Queue { return d.queues }

// Start has workers take up what is queued from now on. stop ends them, and leaves in the queues what is not done.
func (d *Dispatcher) Start(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	d.running = ctx
	return func() {
		cancel()
		for _, q := range d.queues {
			q.locked(q.silence)
		}
		d.workers.Wait()
	}
}

// Busy reports whether any key is queued, is being worked on, or waits.
func (d *Dispatcher) Busy() bool { return slices.ContainsFunc(d.queues, (*Queue).Busy) }

// Await reports whether, before ctx ended, a moment came at which no queue was active.
func (d *Dispatcher) Await(ctx context.Context, active func(*Queue) bool) bool {
	return wait.PollUntilContextCancel(ctx, idlePoll, true, func(context.Context) (bool, error) {
		return !slices.ContainsFunc(d.queues, active), nil
	}) == nil
}

// admitSweep returns nil if too many sweeps are running.
func (d *Dispatcher) admitSweep() (done func()) {
	if !d.sweeps.TryAcquire(1) {
		return nil
	}
	release := sync.OnceFunc(func() { d.sweeps.Release(1) })
	stopLease := d.clock.AfterFunc(sweepLease, release)
	return func() {
		stopLease()
		release()
	}
}
