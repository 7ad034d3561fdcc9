package knative

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"
	"github.com/google/uuid"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

const (
	// requestTimeout is for the requests that an answer waits for.
	requestTimeout = 5 * time.Second
	// briefWork is how long an answer waits for the work to end. That spares the two writes of a mark.
	briefWork = 100 * time.Millisecond
)

// Options connect a receiver to its surroundings.
type Options struct {
	Dispatcher *dispatch.Dispatcher
	// Store is the group's ConfigMap, through the client of the pod's own account.
	Store state.Store
	// SelfURL is the group's own Service, and Revision its K_REVISION. Both are empty outside Knative.
	SelfURL, Revision string
	Warn              func(message string, err error)
}

// Receiver takes the events of one process.
type Receiver struct {
	Options
	// process tells this process from all others, past and present.
	process string
	running context.Context //nolint:containedctx // Jobs start whenever events come.
	stop    context.CancelFunc
	jobs    sync.WaitGroup
	// repairs counts the jobs that are open work, though no queue has any.
	repairs atomic.Int32
	bursts  map[*dispatch.Queue]*burst
	mark    mark
	sources following
}

// NewReceiver returns a receiver for the dispatcher's queues.
func NewReceiver(options Options) *Receiver {
	r := &Receiver{Options: options, process: uuid.NewString(), bursts: map[*dispatch.Queue]*burst{}}
	r.running, r.stop = context.WithCancel(context.Background())
	for _, q := range options.Dispatcher.Queues() {
		r.bursts[q] = newBurst(q.Function)
	}
	return r
}

// Handle returns once the event's work is done, or is sure to outlast this process. origin only carries values.
// An error that is not ErrBadEvent is transient.
func (r *Receiver) Handle(ctx, origin context.Context, received event.Event) error {
	if id := extension(received, ProbeExtension); id != "" {
		return r.confirmProbe(ctx, id, extension(received, MemberExtension))
	}
	if received.Type() == events.TypeKeepAlive {
		return r.hold(ctx, received)
	}
	queued, err := deliver(origin, received, r.Dispatcher.Queues(), r.notify)
	if r.Revision != "" && rollsSources(received) {
		r.followSources()
		queued = true
	}
	if !queued {
		return err
	}
	if !r.mark.stored.Load() {
		brief, cancel := context.WithTimeout(ctx, briefWork)
		defer cancel()
		if r.repairs.Load() == 0 && r.Dispatcher.Await(brief, (*dispatch.Queue).Busy) {
			return err
		}
	}
	return cmp.Or(err, r.markOpen())
}

func (r *Receiver) confirmProbe(ctx context.Context, id, member string) error {
	queues := r.Dispatcher.Queues()
	i := slices.IndexFunc(queues, func(q *dispatch.Queue) bool { return member == "" || member == q.Function.Name })
	if i < 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return r.ifTransient("cannot confirm the doctor's probe", queues[i].Sweeps.ConfirmProbe(ctx, id))
}

// ifTransient logs any other error, since the sender could do nothing about it.
func (r *Receiver) ifTransient(message string, err error) error {
	if err == nil || kube.Transient(err) {
		return err
	}
	r.Warn(message, err)
	return nil
}

func (r *Receiver) busy() bool { return r.repairs.Load() > 0 || r.Dispatcher.Busy() }

// repair runs a job that is open work. One that is stopped stays so, for the next process to take up.
func (r *Receiver) repair(job func()) {
	r.repairs.Add(1)
	r.jobs.Go(func() {
		job()
		if r.running.Err() == nil {
			r.repairs.Add(-1)
		}
	})
}

// sleep reports whether the receiver still runs.
func (r *Receiver) sleep(length time.Duration) bool {
	ctx, cancel := context.WithTimeout(r.running, length)
	defer cancel()
	<-ctx.Done()
	return r.running.Err() == nil
}

func extension(e event.Event, name string) string {
	value, _ := e.Extensions()[name].(string)
	return value
}
