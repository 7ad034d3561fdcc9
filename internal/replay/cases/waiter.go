package cases

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/engine"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

// This file holds the schedules that run the engine's waiter.
//
// They do not compare the cluster with a clean run. A sweep would hide a wake that overslept, and a
// real wake decides more often than a parked one, which can lead a sound function to another good
// state. Instead they check the promise of each Wait itself, and the function's invariant.

// waitLog is what each key last waited for, in a replica whose wakes are real.
type waitLog struct {
	*sleeper
	waits map[functions.Ref]openWait
	// passes counts the passes over each key.
	passes map[functions.Ref]int
}

type openWait struct {
	*functions.Wait
	// since and position are the time, and the length of the history, at the end of the pass.
	since    time.Time
	position int
}

func (x *explorer) tryWaiter(ctx context.Context, s schedule) (ran bool, _ error) {
	w, err := x.before(ctx, s.step)
	if err != nil {
		return true, err
	}
	err = w.playWaiter(ctx, s)
	if _, failed := errors.AsType[actionError](err); failed {
		return false, nil // A wake that decided early has, say, removed the object that the step edits.
	}
	return true, w.withTranscript(err)
}

// playWaiter starts the parked wakes for real, does the step's action, and checks that no wait is missed.
func (w *world) playWaiter(ctx context.Context, s schedule) error {
	r := w.replicas[0]
	log := &waitLog{sleeper: newSleeper(w.now), waits: map[functions.Ref]openWait{}, passes: map[functions.Ref]int{}}
	r.engine, r.live, r.schedule = nil, log, s
	defer log.stop()
	w.transcript.start(true)

	settle := func() error { return r.settle(ctx) }
	poll := func() error { w.elapsed.Add(int64(engine.PollInterval)); return settle() }
	breakWatches := func() error { log.breakWatches(); return settle() }
	act := func() error {
		w.transcript.line("(the step's action)")
		if err := w.arrange(ctx, w.steps[s.step-1]); err != nil {
			return actionError{err}
		}
		log.holdVersions, log.holdWatches = false, false
		return settle()
	}
	script := []func() error{settle, act, poll}
	switch s.fault {
	case fault{lateWatch, 1}, fault{lateWatch, 2}:
		log.holdVersions, log.holdWatches = s.n == 1, true
	case fault{breakWatch, 1}:
		script = []func() error{settle, breakWatches, act, poll}
	case fault{breakWatch, 2}:
		script = []func() error{settle, breakWatches, poll, act, poll}
	}
	for _, do := range script {
		if err := do(); err != nil {
			return err
		}
	}
	return r.checkWaits(ctx)
}

// noteVisit keeps the wait with which a pass has ended, if a wake must follow it.
func (r *replica) noteVisit(record activity.Record) {
	log, wait := r.live, record.Wait
	delete(log.waits, record.Key)
	if record.Err == nil && wait != nil && r.function.Mode == loaded.Apply && (len(wait.Watch) > 0 || !wait.Until.IsZero() && !wait.MayBeLate) {
		log.waits[record.Key] = openWait{wait, r.now(), len(log.history)}
	}
	// The clock stands still, so no time limit would end a wake that never sleeps.
	if log.passes[record.Key]++; log.passes[record.Key] > r.maxTurns() {
		r.broken = cmp.Or(r.broken, errUnsettled)
		log.current.cancel()
	}
}

// checkWaits fails if a key is still waiting although its wait has ended, or if its wake ignores a
// requeue or has no successor.
func (r *replica) checkWaits(ctx context.Context) error {
	for _, key := range r.live.waiting() {
		wait := r.live.waits[key]
		for _, write := range r.live.history[wait.position:] {
			if r.endsWait(write, wait.Wait) {
				return cmp.Or(r.broken, missed(key, "a change to "+write.Target.String()))
			}
		}
		// A wake always sleeps for some milliseconds, so a deadline counts as missed only a little later.
		if lately := r.now().Add(-engine.PollInterval); !wait.Until.IsZero() && !wait.Until.After(lately) && !wait.since.After(lately) {
			return missed(key, "its deadline")
		}
	}
	if err := r.expectPasses(ctx, "a requeue", func(keys []functions.Ref) {
		for _, key := range keys {
			r.post(ctx, engine.Wake{Keys: []events.Key{events.KeyOf(key)}}, nil)
		}
	}); err != nil {
		return err
	}
	return r.expectPasses(ctx, "the end of its wake", func([]functions.Ref) { r.elapsed.Add(int64(engine.WakeBudget)) })
}

// expectPasses does something after which every waiting key must be reconciled again.
func (r *replica) expectPasses(ctx context.Context, cause string, do func(waiting []functions.Ref)) error {
	keys, before := r.live.waiting(), maps.Clone(r.live.passes)
	do(keys)
	if err := r.settle(ctx); err != nil {
		return err
	}
	for _, key := range keys {
		// A crash loses all wakes, and so empties the log.
		if _, stillWaiting := r.live.waits[key]; stillWaiting && r.live.passes[key] == before[key] {
			return missed(key, cause)
		}
	}
	return nil
}

func (l *waitLog) waiting() []functions.Ref {
	return slices.SortedFunc(maps.Keys(l.waits), func(a, b functions.Ref) int { return cmp.Compare(a.String(), b.String()) })
}

func missed(key functions.Ref, cause string) error {
	return fmt.Errorf("%s was not reconciled after %s; unless its Wait.Matters gives changing answers, this is a bug in clusterfn", key, cause)
}
