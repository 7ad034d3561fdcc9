package engine

import (
	"context"
	"encoding/json"
	"time"

	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// Anyone can ask a served function for a sweep, and can put any progress and counts in a wake. So the
// gate takes a sweep's progress from the function's ConfigMap alone, and makes sweeps rest in between.

const (
	// A sweep owes a rest of restFactor times as long as it worked, and of at least shortestRest.
	restFactor   = 4
	shortestRest = 10 * time.Second
	// restCredit is how many rests may be owed before the next sweep has to wait.
	restCredit = 2
)

// history is what is known of a function's sweeps.
type history struct {
	last state.Summary
	open *Sweep
	// stored is the function's state, if that could be read.
	stored state.State
}

// sweepGate keeps the history while the ConfigMap cannot. The sweep's lock guards it.
type sweepGate struct {
	history
	unsaved bool
}

// stepThroughGate continues the open sweep, or else starts one once the rest is over.
// Of the wake's sweep it believes only the cause.
func (e *Engine) stepThroughGate(ctx context.Context, s *Sweep, waiter *waiter) reconcile.Result {
	known, fault := e.readHistory(ctx)
	for fault == nil && known.open == nil && e.Now().Before(e.restEnd(&known.last)) {
		if until := e.restEnd(&known.last); !waiter.rest(ctx, until) {
			return reconcile.Result{Unfinished: true, NotBefore: until}
		}
		known, fault = e.readHistory(ctx) // Another replica may have swept meanwhile.
	}
	if fault != nil {
		return reconcile.Result{Fault: fault}
	}
	if known.open == nil {
		*s = *e.NewSweep(s.Summary.Cause)
		e.prepare(ctx, s, known.stored)
	} else {
		again := known.open.Again || s.Again || !s.begun() // The open sweep may have passed what a new request is about.
		*s = *known.open
		s.Again = again
	}

	resumed := e.Now()
	done, fault := e.advance(ctx, s, waiter.budget)
	s.Summary.WorkedMillis += min(e.Now().Sub(resumed), wakeLimit).Milliseconds() // Only a frozen process takes longer.
	if done {
		if fault = e.finishAtGate(ctx, s, known); fault == nil {
			return reconcile.Result{}
		}
	}
	if s.begun() {
		e.saveOpenSweep(ctx, new(*s))
	}
	return reconcile.Result{Fault: fault, Unfinished: true}
}

func (e *Engine) finishAtGate(ctx context.Context, s *Sweep, known history) error {
	summary := &s.Summary
	now := e.Now().UTC().Truncate(time.Second)
	summary.Finished, summary.RestOwedUntil = now, now
	if owed := known.last.RestOwedUntil; owed.After(now) && owed.Before(now.Add((restCredit+1)*e.function.SweepPeriod)) {
		summary.RestOwedUntil = owed
	}
	summary.RestOwedUntil = summary.RestOwedUntil.Add(e.restFor(summary))
	stored, fault := e.finish(ctx, s)
	if fault != nil {
		return fault
	}
	if known.open != nil {
		e.saveOpenSweep(ctx, nil)
	}
	e.gate.history, e.gate.unsaved = history{last: *summary, stored: known.stored}, !stored
	return nil
}

// restFor is the rest that a sweep owes. One that changed many objects owes none: no stranger can cause that.
// The upper bound keeps a rest from delaying a sweep by a whole period.
func (e *Engine) restFor(sweep *state.Summary) time.Duration {
	if sweep.Changed >= burstSize {
		return 0
	}
	worked := time.Duration(sweep.WorkedMillis) * time.Millisecond
	return min(max(restFactor*worked, shortestRest), e.function.SweepPeriod/2)
}

// restEnd is when the sweep after the given one may start.
func (e *Engine) restEnd(last *state.Summary) time.Time {
	rest := e.restFor(last)
	if rest == 0 || last.Finished.After(e.Now().Add(rest)) {
		return time.Time{} // A summary from the future, by a wrong clock, must not stop all sweeps.
	}
	return last.Finished.Add(min(last.RestOwedUntil.Sub(last.Finished)-restCredit*rest, rest))
}

func (e *Engine) readHistory(ctx context.Context) (known history, fault error) {
	if e.NoSummary || e.gate.unsaved {
		return e.gate.history, nil
	}
	stored, err := e.store.Read(ctx)
	if kube.Transient(err) {
		return known, err
	}
	if err != nil {
		return e.gate.history, nil //nolint:nilerr // Each object that needs a change will report this, as it reads the pause.
	}
	known.stored = stored
	known.last, _ = stored.LastSummary()
	if json.Unmarshal([]byte(stored.OpenSweep), &known.open) != nil {
		known.open = nil
	}
	return known, nil
}

// saveOpenSweep stores a sweep's progress, or with nil removes it.
func (e *Engine) saveOpenSweep(ctx context.Context, open *Sweep) {
	e.gate.open = open
	if e.NoSummary {
		return
	}
	// The request may have ended, as at SIGTERM, and the next replica needs the progress.
	ctx, cancel := e.reconciler.WithTimeout(context.WithoutCancel(ctx), answerBudget)
	defer cancel()
	var err error
	if open == nil {
		err = e.store.Remove(ctx, "openSweep")
	} else {
		encoded, _ := json.Marshal(open) // It holds only text, numbers and times of this clock.
		err = e.store.Apply(ctx, "clusterfn-open-sweep", state.State{OpenSweep: string(encoded)})
	}
	if e.gate.unsaved = err != nil; err != nil {
		e.Observe(ctx, activity.Record{Type: activity.Trouble, Err: err})
	}
}

// rest sleeps until a time, however many requests come meanwhile. The answer to an event cannot wait for that.
func (w *waiter) rest(ctx context.Context, until time.Time) bool {
	for w.Now().Before(until) {
		if !w.budget.inWake || !w.backOff(ctx, until) {
			return false
		}
	}
	return true
}
