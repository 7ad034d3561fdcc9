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
	"github.com/clusterfn/clusterfn/internal/control/engine"
)

// A turn is one event or one wake. A step that takes more than spareTurns, plus some for each
// starting object and each of its own events, is taken never to end.
const (
	spareTurns     = 500
	turnsPerObject = 10
	// liveTurnsFactor allows for real wakes, which also take a turn to start and one for each change that they see.
	liveTurnsFactor = 4
)

var errUnsettled = errors.New("the function does not settle: its events and wakes keep causing more")

// replica is one process of the function, with the events and wakes on their way to it.
type replica struct {
	*world
	engine *engine.Engine
	inbox  []event.Event
	wakes  []engine.ParkedWake

	// live, if set, runs wakes through the engine's waiter. Otherwise they are parked until they are due.
	live *waitLog

	schedule schedule
	traffic
	// postponed is an event that a fault delivers last.
	postponed []event.Event
	// dead says that the process has crashed, while the engine's call has yet to return.
	dead bool
	// gate, if set, is called before each request, and may block.
	gate func()
}

// traffic is what a replica has done in a step.
type traffic struct {
	// requests are the verbs that it has sent to the cluster.
	requests []functions.Verb
	// events counts those that it has received, and posts the wakes that it has posted.
	events, posts int
}

// addReplica adds a replica with a copy of the first one's pending events and wakes. It boots on its first turn.
func (w *world) addReplica() *replica {
	r := &replica{world: w}
	if len(w.replicas) > 0 {
		r.inbox, r.wakes = slices.Clone(w.replicas[0].inbox), slices.Clone(w.replicas[0].wakes)
	}
	w.replicas = append(w.replicas, r)
	return r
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
	options := engine.Options{
		Cluster: r.checked.Strict(requests{r}), Now: r.now, ClockStands: true, Post: r.post,
		Schedule: engine.Schedule{NoPings: true}, // A case need not ping: advance alone must fire a distant deadline.
		Observe:  r.observe, Reviewed: r.removals.noteRoutine,
		Perform: func(ctx context.Context, change functions.Change) error {
			return r.request(ctx, change.Verb, change.Target, func() error { return nil })
		},
	}
	if r.live != nil {
		options.Sleeper = r.live.sleeper
	}
	r.engine = engine.New(function, options)
	return nil
}

func (r *replica) observe(_ context.Context, record activity.Record) {
	r.transcript.observe(record)
	r.noteNoticeStart(record)
	if r.live != nil && record.Type == activity.Visited {
		r.noteVisit(record)
	}
}

// kill ends the process, and its wakes with it.
func (r *replica) kill() {
	if r.live != nil {
		r.live.stop()
		clear(r.live.waits)
	}
	r.engine, r.wakes, r.dead = nil, nil, false
}

func (r *replica) post(_ context.Context, wake engine.Wake, wait *functions.Wait) {
	if r.posts++; r.dead || r.schedule.kind == killWakes {
		return
	}
	if wait != nil {
		r.checkMayWatch(wait)
	}
	r.dropWakesFor(wake)
	r.wakes = append(r.wakes, engine.ParkedWake{Wake: wake, Wait: wait, Posted: r.now()})
}

// dropWakesFor keeps one wake for a key, as the lock on that key would.
func (r *replica) dropWakesFor(wake engine.Wake) {
	r.wakes = slices.DeleteFunc(r.wakes, func(p engine.ParkedWake) bool { return len(wake.Keys) == 1 && slices.Equal(p.Keys, wake.Keys) })
}

func (r *replica) checkMayWatch(wait *functions.Wait) {
	for _, query := range wait.Watch {
		for _, verb := range []string{"list", "watch"} {
			if err := rightsOf(r.function).authorize(verb, "", query.Kind.Ref(query.Namespace, "")); err != nil {
				r.broken = cmp.Or(r.broken, fmt.Errorf("a wait: %w", err))
			}
		}
	}
}

func (r *replica) maxTurns() int {
	turns := spareTurns + turnsPerObject*(len(r.start)+len(r.inbox))
	if r.live != nil {
		return turns * liveTurnsFactor
	}
	return turns
}

// settle delivers events and due wakes until there are none.
func (r *replica) settle(ctx context.Context) error {
	for range r.maxTurns() {
		switch {
		case r.broken != nil || ctx.Err() != nil:
			return cmp.Or(r.broken, ctx.Err())
		case r.dead:
			r.kill()
		case r.engine == nil:
			if err := r.boot(); err != nil {
				return err
			}
		case len(r.inbox) > 0:
			next := r.inbox[0]
			r.inbox = r.inbox[1:]
			r.deliver(ctx, next)
		case r.runNextWake(ctx):
		case len(r.postponed) > 0:
			r.inbox, r.postponed = r.postponed, nil
		default:
			return nil
		}
	}
	return errUnsettled
}

// runNextWake reports whether there was a wake to start or to resume.
func (r *replica) runNextWake(ctx context.Context) bool {
	due := slices.IndexFunc(r.wakes, func(p engine.ParkedWake) bool { return r.live != nil || p.Due(r.now()) })
	if due < 0 {
		return r.live != nil && r.live.resumeNext()
	}
	wake := r.wakes[due].Wake
	r.wakes = slices.Delete(r.wakes, due, due+1)
	r.serve(ctx, func(ctx context.Context) { r.transcript.answer(r.engine.Wake(ctx, wake)) })
	return true
}

// serve runs one request to the function: to its end or, with real wakes, until it blocks.
func (r *replica) serve(ctx context.Context, request func(context.Context)) {
	if r.live != nil {
		r.live.start(ctx, request)
	} else {
		request(ctx)
	}
}

func (r *replica) deliver(ctx context.Context, e event.Event) {
	if r.events++; r.events == r.schedule.n {
		switch r.schedule.kind {
		case dropEvent:
			return
		case delayEvent:
			r.postponed = append(r.postponed, e)
			return
		case repeatEvent:
			r.inbox = append(r.inbox, e)
		default:
		}
	}
	r.serve(ctx, func(ctx context.Context) { r.transcript.answer(r.engine.Handle(ctx, e)) })
}
