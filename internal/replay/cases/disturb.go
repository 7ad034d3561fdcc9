package cases

import (
	"cmp"
	"context"
	"errors"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// disturb lets the function settle under a fault. It leaves one replica.
func (w *world) disturb(ctx context.Context, f fault) error {
	r := w.replicas[0]
	switch f.kind {
	case interleave:
		return w.interleave(ctx, f.at)
	case freeze, freezeToEnd:
		return w.freeze(ctx, f)
	case remake:
		if err := w.remake(ctx, f.at > 0); err != nil {
			return err
		}
	case killWakes:
		r.wakes = nil
	default:
	}
	r.fault = f
	return r.settle(ctx)
}

// remake replaces the object of the first event with a twin that has another UID. The event stays
// if stale is set; else one for the twin takes its place.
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
		twin, err := objects.Fetch(ctx, w.stage, ref)
		if twin == nil {
			return cmp.Or(err, errors.New("the object is gone"))
		}
		twin.SetUID("")
		if err := cmp.Or(w.stage.Purge(ctx, ref), w.stage.Seed(ctx, ref, twin)); err != nil || stale {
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
	pair := [2]*runner{newRunner(w.replicas[0]), newRunner(w.addReplica())}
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

func (w *world) freeze(ctx context.Context, f fault) (err error) {
	frozen := newRunner(w.addReplica())
	if f.at > 0 {
		for frozen.turn(ctx); frozen.running && len(frozen.requests) < f.at; {
			frozen.turn(ctx)
		}
	}
	w.replicas = w.replicas[:1] // What happens meanwhile reaches only the other.
	frozen.inbox, frozen.wakes = nil, nil

	err = cmp.Or(w.replicas[0].settle(ctx), w.recover(ctx))
	if f.kind == freezeToEnd {
		for _, s := range w.steps[f.step:] {
			err = cmp.Or(err, w.arrange(ctx, s), w.replicas[0].settle(ctx))
		}
	}
	w.transcript.line("(the frozen replica goes on)")
	for frozen.running {
		frozen.turn(ctx)
	}
	return cmp.Or(err, frozen.err, w.replicas[0].settle(ctx))
}
