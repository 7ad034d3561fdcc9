package cases

import (
	"cmp"
	"context"
	"errors"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// disturb lets the function settle under a schedule's faults. Afterwards there is one replica again.
func (w *world) disturb(ctx context.Context, s schedule) error {
	r := w.replicas[0]
	r.schedule = s
	switch s.kind {
	case interleave:
		return w.interleave(ctx, s.n)
	case freeze, freezeToEnd:
		return w.freeze(ctx, s)
	case remake:
		if err := w.remake(ctx, s.n > 0); err != nil {
			return err
		}
	case restart:
		r.kill()
	default:
	}
	return r.settle(ctx)
}

// remake replaces the object of the first event with a copy that has another UID. If stale is set,
// the old object's event is still delivered. Otherwise an event for the copy replaces it.
func (w *world) remake(ctx context.Context, stale bool) error {
	r := w.replicas[0]
	if len(r.inbox) == 0 {
		return errors.New("no event")
	}
	notice, err := events.ReadNotice(r.inbox[0])
	if notice == nil {
		return cmp.Or(err, errors.New("the event has no object"))
	}
	for _, kind := range w.catalog {
		ref, ours, _ := notice.Key.As(kind)
		if !ours {
			continue
		}
		if _, onServer := w.stage.(*serverStage); onServer && ref.Kind == functions.Namespaces {
			return errors.New("a namespace on an API server may hold the function's roles")
		}
		remade, err := objects.Fetch(ctx, w.stage, ref)
		if remade == nil {
			return cmp.Or(err, errors.New("the object is gone"))
		}
		remade.SetUID("")
		if err := cmp.Or(w.stage.Purge(ctx, ref), w.stage.Seed(ctx, ref, remade)); err != nil || stale {
			return err
		}
		rest := r.inbox[1:]
		r.inbox = nil
		err = w.announce(ctx, functions.Hint{Ref: ref, Action: notice.Action})
		r.inbox = append(r.inbox, rest...)
		return err
	}
	return errors.New("the event's kind is unknown")
}

// runner drives a replica one request at a time.
type runner struct {
	*replica
	resume, yielded chan struct{}
	running         bool
	err             error
}

func newRunner(r *replica) *runner {
	run := &runner{replica: r, resume: make(chan struct{}), yielded: make(chan struct{})}
	r.gate = func() {
		run.yielded <- struct{}{}
		<-run.resume
	}
	return run
}

// turn runs the replica until it is about to make a request, or has settled.
func (r *runner) turn(ctx context.Context) {
	if r.running {
		r.resume <- struct{}{}
	} else {
		r.running = true
		go func() {
			r.err = cmp.Or(r.err, r.settle(ctx))
			r.running = false
			r.yielded <- struct{}{}
		}()
	}
	<-r.yielded
}

func (w *world) interleave(ctx context.Context, seed int) error {
	pair := [2]*runner{newRunner(w.replicas[0]), newRunner(w.addReplica(w.replicas[0]))}
	order := seeded(seed)
	// Two turns in a row that start nothing mean that both have settled.
	for pick, idle := 0, 0; idle < 2; {
		wasRunning := pair[pick].running
		pair[pick].turn(ctx)
		if wasRunning || pair[pick].running {
			pick, idle = order.IntN(2), 0
		} else {
			pick, idle = 1-pick, idle+1
		}
	}
	w.replicas[0].gate, w.replicas = nil, w.replicas[:1]
	return cmp.Or(pair[0].err, pair[1].err)
}

func (w *world) freeze(ctx context.Context, s schedule) (err error) {
	frozen := newRunner(w.addReplica(w.replicas[0]))
	if s.n > 0 {
		for frozen.turn(ctx); frozen.running && len(frozen.requests) < s.n; {
			frozen.turn(ctx)
		}
	}
	w.replicas = w.replicas[:1] // The frozen replica gets no events.
	frozen.inbox = nil

	err = cmp.Or(w.replicas[0].settle(ctx), w.repair(ctx))
	if s.kind == freezeToEnd {
		for _, later := range w.steps[s.step:] {
			err = cmp.Or(err, w.arrange(ctx, later), w.replicas[0].settle(ctx))
		}
	}
	w.transcript.line("(the frozen replica goes on)")
	for frozen.running {
		frozen.turn(ctx)
	}
	return cmp.Or(err, frozen.err, w.replicas[0].settle(ctx))
}
