package cases

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cloudevents/sdk-go/v2/event"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/knative"
	"github.com/clusterfn/clusterfn/internal/control/policy"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
)

// A turn is one event, one item of the queue, or one timer or watch that ends a wait. A step that takes more than
// spareTurns, plus some for each starting object and each of its own events, is taken never to end.
const (
	spareTurns     = 1500
	turnsPerObject = 30
)

var errUnsettled = errors.New("the function does not settle: its events and waits keep causing more work")

// replica is one process of the function, with the events on their way to it.
type replica struct {
	*world
	// queue is nil until the process has booted. inherited is what then waits in it.
	queue     *dispatch.Queue
	inherited []dispatch.Parked
	timers    *memory.Timers
	watches   *subscriptions
	inbox     []event.Event

	// waits is set in the schedules that check each wait.
	waits *waitLog

	schedule schedule
	traffic
	// postponed is an event that a fault delivers last.
	postponed []event.Event
	// dead says that the process has crashed, while its turn has yet to end.
	dead bool
	// gate, if set, is called before each request, and may block.
	gate func()
}

// traffic is what a replica has done in a step.
type traffic struct {
	// requests are the verbs that it has sent to the cluster.
	requests []functions.Verb
	// events counts those that it has received.
	events int
}

// addReplica adds a replica that has all that another has yet to do. That may be nil. It boots on its first turn.
func (w *world) addReplica(like *replica) *replica {
	r := &replica{world: w}
	r.kill()
	if like != nil {
		r.inbox, r.inherited = slices.Clone(like.inbox), like.parked()
		r.watches.history = slices.Clone(like.watches.history[like.watches.fed:])
	}
	w.replicas = append(w.replicas, r)
	return r
}

func (r *replica) parked() []dispatch.Parked {
	if r.queue == nil {
		return r.inherited
	}
	return r.queue.Parked()
}

// boot starts a new process. It declares the function anew, so that nothing in its memory carries over.
func (r *replica) boot() error {
	function, err := r.settings.Load(r.function.Function)
	if err != nil {
		return err
	}
	function.Parallelism = 1 // So that a transcript has one order.
	function.SoleInstallation = true
	function = function.InMode(r.function.Mode)
	cluster := r.checked.Strict(requests{r})
	store := function.Store(cluster)
	options := dispatch.Options{Limits: dispatch.Periodic(function.SweepPeriod), Sweeps: store, Options: reconcile.Options{
		Cluster: cluster, Store: store, Observe: r.observe,
		Policies: slices.Concat(
			policy.Gentle(policy.Notice{Function: function}), policy.Chain{policy.Reviewed(r.removals.noteRoutine)},
			policy.Stopping(function, store, &policy.Loops{FightsOnly: true})), // Nothing tells a loop from quick progress while the clock stands.
		Perform: func(ctx context.Context, change functions.Change) error {
			return r.request(ctx, change.Verb, change.Target, func() error { return nil })
		},
	}}
	// A case need not ping for a distant deadline to fire, nor advance between two pings.
	options.Horizon, options.SweepInterval = dispatch.Unbounded, 0
	r.queue = dispatch.New(r.timers, r.watches).Add(function, options)
	r.watches.inheriting = true
	r.queue.Park(r.inherited)
	r.watches.inheriting = false
	return nil
}

func (r *replica) observe(_ context.Context, record activity.Record) {
	r.transcript.observe(record)
	r.noteNoticeStart(record)
	if r.waits != nil && record.Type == activity.Visited {
		r.noteVisit(record)
	}
}

// kill ends the process, and all that is queued or waits in it.
func (r *replica) kill() {
	if r.waits != nil {
		clear(r.waits.open)
	}
	r.queue, r.inherited, r.dead = nil, nil, false
	r.timers = memory.NewTimers(r.now)
	r.watches = &subscriptions{subscribed: r.checkMayWatch}
}

func (r *replica) checkMayWatch(query functions.Query) {
	for _, verb := range []string{"list", "watch"} {
		if err := rightsOf(r.function).authorize(verb, "", query.Kind.Ref(query.Namespace, "")); err != nil {
			r.broken = cmp.Or(r.broken, fmt.Errorf("a wait: %w", err))
		}
	}
}

// settle works until nothing is left to do at this time. Each event's work is finished before the next comes.
func (r *replica) settle(ctx context.Context) error {
	for range spareTurns + turnsPerObject*(len(r.start)+len(r.inbox)) {
		switch {
		case r.broken != nil || ctx.Err() != nil:
			return cmp.Or(r.broken, ctx.Err())
		case r.dead:
			r.kill()
		case r.queue == nil:
			if err := r.boot(); err != nil {
				return err
			}
		case r.schedule.kind == burst && r.deliverNext():
		case r.queue.Step(ctx):
		case r.schedule.kind == restart && r.queue.Busy():
			r.kill()
		case r.deliverNext(), r.watches.feedNext(), r.timers.FireNext():
		case len(r.postponed) > 0:
			r.inbox, r.postponed = r.postponed, nil
		default:
			r.watches.fed = len(r.watches.history)
			return nil
		}
	}
	return errUnsettled
}

// hearAtOnce lets a schedule bring news of a write before that write is answered.
func (r *replica) hearAtOnce() {
	for r.queue != nil && (r.schedule.kind == burst && r.deliverNext() || r.schedule.kind == realWait && r.watches.feedNext()) { //nolint:revive // Those do the work.
	}
}

// deliverNext reports whether there was an event.
func (r *replica) deliverNext() bool {
	if len(r.inbox) == 0 {
		return false
	}
	next := r.inbox[0]
	r.inbox = r.inbox[1:]
	r.events++
	if r.events == r.schedule.n {
		switch r.schedule.kind {
		case dropEvent:
			return true
		case delayEvent:
			r.postponed = append(r.postponed, next)
			return true
		case repeatEvent:
			r.inbox = append(r.inbox, next)
		default:
		}
	}
	if knative.Deliver(context.Background(), next, r.queue) != nil {
		r.transcript.line("answer 400")
	}
	return true
}
