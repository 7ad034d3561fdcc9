package cases

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cloudevents/sdk-go/v2/event"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/engine"
)

// A step that takes more than spareTurns, plus some for each object, does not settle.
const (
	spareTurns     = 500
	turnsPerObject = 10
)

// replica is one process of the function, with the events and wakes on their way to it.
type replica struct {
	*world
	engine *engine.Engine
	inbox  []event.Event
	wakes  []engine.ParkedWake

	fault fault
	// requests lists the verbs that the replica has sent in this step, and turns counts its events.
	requests []functions.Verb
	turns    int
	// postponed is an event that a fault delivers last.
	postponed []event.Event
	dead      bool
	// gate, if set, is called before each request, and may block.
	gate func()
}

// addReplica returns a replica that starts with its first turn, and has the first one's events and wakes.
func (w *world) addReplica() *replica {
	r := &replica{world: w}
	if len(w.replicas) > 0 {
		r.inbox, r.wakes = slices.Clone(w.replicas[0].inbox), slices.Clone(w.replicas[0].wakes)
	}
	w.replicas = append(w.replicas, r)
	return r
}

// boot is a new process. It declares the function anew, so that nothing in its memory carries over.
func (r *replica) boot() error {
	function, err := r.settings.Load(r.function.Function)
	if err != nil {
		return err
	}
	function.Parallelism = 1 // So that a transcript has one order.
	r.engine = engine.New(function, engine.Options{
		Cluster: requests{r}, Now: r.now, Post: r.post,
		Schedule: engine.Schedule{NoPings: true}, // Only a step pings, and yet advance must fire a distant deadline.
		Observe:  func(_ context.Context, record engine.Record) { r.transcript.observe(record) },
		Perform: func(ctx context.Context, change functions.Change) error {
			return r.request(ctx, change.Verb, change.Target, func() error { return nil })
		},
	})
	return nil
}

// kill ends the process, and its wakes with it.
func (r *replica) kill() { r.engine, r.wakes, r.dead = nil, nil, false }

func (r *replica) post(wake engine.Wake, wait *functions.Wait) {
	if r.dead || r.fault.kind == killWakes {
		return
	}
	if wait != nil {
		r.checkMayWatch(wait)
	}
	r.dropWakesFor(wake)
	r.wakes = append(r.wakes, engine.ParkedWake{Wake: wake, Wait: wait, Posted: r.now()})
}

// dropWakesFor models the merging of wakes: a process holds a key once.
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

// triggerWakes marks the parked wakes whose wait a write ends.
func (r *replica) triggerWakes(seen *sighting) {
	for i, parked := range r.wakes {
		if parked.Wait != nil && r.endsWait(seen, parked.Wait) {
			r.wakes[i].Triggered = true
		}
	}
}

// endsWait reports whether a wait watches a write, and finds that it matters. A filter that panics fails the case.
func (w *world) endsWait(seen *sighting, wait *functions.Wait) bool {
	return slices.ContainsFunc(wait.Watch, func(query functions.Query) bool {
		hint, watched := seen.by(query)
		if !watched {
			return false
		}
		matters, err := engine.Matters(wait, hint)
		w.broken = cmp.Or(w.broken, err)
		return matters
	})
}

// settle delivers events and due wakes until there are none.
func (r *replica) settle(ctx context.Context) error {
	for range spareTurns + turnsPerObject*len(r.start) + len(r.inbox) {
		due := slices.IndexFunc(r.wakes, func(p engine.ParkedWake) bool { return p.Due(r.now()) })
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
		case due >= 0:
			wake := r.wakes[due].Wake
			r.wakes = slices.Delete(r.wakes, due, due+1)
			r.transcript.answer(r.engine.Wake(ctx, wake))
		case len(r.postponed) > 0:
			r.inbox, r.postponed = r.postponed, nil
		default:
			return nil
		}
	}
	return errors.New("the function does not settle: its events and wakes keep causing more")
}

func (r *replica) deliver(ctx context.Context, e event.Event) {
	if r.turns++; r.turns == r.fault.at {
		switch r.fault.kind {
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
	r.transcript.answer(r.engine.Handle(ctx, e))
}
