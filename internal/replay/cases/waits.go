package cases

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

// The schedules in this file do not compare the cluster with a clean run, since its sweep would hide a key that
// overslept. They check the promise of each Wait itself, and the function's invariant.

// moment is long enough for the shortest of timers.
const moment = time.Second

// waitLog is what each key last waited for.
type waitLog struct {
	open map[functions.Ref]openWait
	// passes counts those over each key.
	passes map[functions.Ref]int
}

type openWait struct {
	*functions.Wait
	// since and position are the time, and the length of the history, at the end of the pass.
	since    time.Time
	position int
}

func (x *explorer) tryWaits(ctx context.Context, s schedule) (ran bool, _ error) {
	w, err := x.before(ctx, s.step)
	if err != nil {
		return true, err
	}
	err = w.playWaits(ctx, s)
	if _, failed := errors.AsType[actionError](err); failed {
		return false, nil // A key that was decided early has, say, removed the object that the step edits.
	}
	return true, w.withTranscript(err)
}

// playWaits has a new process decide on the keys that wait, does the step's action, and checks that no wait is missed.
func (w *world) playWaits(ctx context.Context, s schedule) error {
	r := w.replicas[0]
	parked := r.parked()
	r.kill()
	r.schedule = s
	r.waits = &waitLog{open: map[functions.Ref]openWait{}, passes: map[functions.Ref]int{}}
	w.transcript.start(true)
	if err := r.boot(); err != nil {
		return err
	}
	for _, waiting := range parked {
		r.queue.Enqueue(context.Background(), waiting.Key())
	}
	r.watches.held = s.kind == lateWatch
	if err := r.settle(ctx); err != nil {
		return err
	}
	if s.kind == breakWatch || s.fault == (fault{lateWatch, 1}) {
		r.watches.lose()
	}
	w.transcript.line("(the step's action)")
	if err := w.arrange(ctx, w.steps[s.step-1]); err != nil {
		return actionError{err}
	}
	r.watches.held = s.fault == fault{breakWatch, 2}
	if r.watches.held {
		if err := cmp.Or(r.settle(ctx), r.expectRecheck(ctx)); err != nil {
			return err
		}
		r.watches.held = false
	}
	if err := cmp.Or(r.settle(ctx), r.pass(ctx, moment)); err != nil {
		return err
	}
	return r.checkWaits(ctx)
}

func (r *replica) pass(ctx context.Context, length time.Duration) error {
	r.elapsed.Add(int64(length))
	return r.settle(ctx)
}

// noteVisit keeps the wait with which a pass has ended, if the queue must follow it.
func (r *replica) noteVisit(record activity.Record) {
	wait := record.Wait
	delete(r.waits.open, record.Key)
	if record.Err == nil && wait != nil && r.function.Mode == loaded.Apply && (len(wait.Watch) > 0 || !wait.Until.IsZero() && !wait.MayBeLate) {
		r.waits.open[record.Key] = openWait{wait, r.now(), len(r.watches.history)}
	}
	r.waits.passes[record.Key]++
}

// checkWaits fails if a key is still waiting although its wait has ended, or if nothing else can bring it a pass.
func (r *replica) checkWaits(ctx context.Context) error {
	for _, key := range r.waits.keys() {
		wait := r.waits.open[key]
		for _, write := range r.watches.history[wait.position:] {
			if r.endsWait(write, wait.Wait) {
				return cmp.Or(r.broken, missed(key, "a change to "+write.Target.String()))
			}
		}
		if lately := r.now().Add(-moment); !wait.Until.IsZero() && !wait.Until.After(lately) && !wait.since.After(lately) {
			return missed(key, "its deadline")
		}
	}
	if err := r.expectPasses("an event", func(keys []functions.Ref) error {
		r.queue.Enqueue(context.Background(), keys...)
		return r.settle(ctx)
	}); err != nil {
		return err
	}
	return r.expectRecheck(ctx)
}

func (r *replica) expectRecheck(ctx context.Context) error {
	return r.expectPasses(dispatch.Recheck.String(), func([]functions.Ref) error { return r.pass(ctx, dispatch.Recheck) })
}

// expectPasses does something after which every waiting key must have had another pass.
func (r *replica) expectPasses(cause string, do func(waiting []functions.Ref) error) error {
	keys, before := r.waits.keys(), maps.Clone(r.waits.passes)
	if err := do(keys); err != nil {
		return err
	}
	for _, key := range keys {
		// A crash loses all waits, and so empties the log.
		if _, stillWaiting := r.waits.open[key]; stillWaiting && r.waits.passes[key] == before[key] {
			return missed(key, cause)
		}
	}
	return nil
}

func (l *waitLog) keys() []functions.Ref {
	return slices.SortedFunc(maps.Keys(l.open), func(a, b functions.Ref) int { return cmp.Compare(a.String(), b.String()) })
}

func missed(key functions.Ref, cause string) error {
	return fmt.Errorf("%s was not reconciled after %s; unless its Wait.Matters gives changing answers, this is a bug in clusterfn", key, cause)
}
