package engine

import (
	"context"
	"errors"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/policy"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/text/clip"
)

// The causes of a sweep, besides the name of an object whose event asked for one.
const (
	CausePing    = "ping"
	CauseBacklog = "backlog"
	CauseCommand = "command"
	CauseBurst   = "burst"
	CauseRoll    = "namespace"
	CauseRestart = "restart"
	// Only a standalone function has these.
	CauseStart    = "start"
	CauseWatch    = "watch"
	CauseHandover = "handover"
	CauseResume   = "resume"
	CauseApproval = "approval"
)

// Sweep is the progress of a sweep. It travels from one wake to the next.
type Sweep struct {
	// List counts the lists that are done. Continue is the token that fetches the current page,
	// and After is the namespace/name of the last object that was visited.
	List     int    `json:"list,omitempty"`
	Continue string `json:"continue,omitempty"`
	After    string `json:"after,omitempty"`
	// Again is set if another sweep was requested meanwhile. It starts when this one ends.
	Again bool `json:"again,omitempty"`
	// RollEnds is when the source's last roll is taken to be over. Sweeps repeat until one starts after it.
	RollEnds time.Time `json:"rollEnds,omitzero"`
	// Removals is the count so far. Counted are the keys that wait for its end, after all lists.
	Removals policy.Tally  `json:"removals,omitzero"`
	Counted  []countedKey  `json:"counted,omitempty"`
	Summary  state.Summary `json:"summary"`
}

func (s *Sweep) begun() bool { return s.List > 0 || s.After != "" || s.Continue != "" }

// NewSweep returns a sweep at its start.
func (e *Engine) NewSweep(cause string) *Sweep {
	return &Sweep{Summary: state.Summary{Cause: clip.Text(cause, maxProblemBytes), Started: e.Now().UTC().Truncate(time.Second)}}
}

// sweep continues a wake's sweep until it is done or the budget is spent. A process runs one at a time.
func (e *Engine) sweep(ctx context.Context, wake Wake, budget budget) (fault error) {
	e.roll.extend(wake.Sweep.RollEnds, e.Now())
	lock := e.locks.tryLock(functions.Everything(), false)
	if lock == nil {
		return nil
	}
	defer lock.unlock()
	progress := *wake.Sweep
	wake.Sweep = &progress

	needed := true
	if waiter := e.newWaiter(lock, budget); waiter.backOff(ctx, wake.NotBefore) {
		// A request that ends the backoff may be about an object that this sweep has already passed.
		progress.Again = progress.Again || waiter.interrupted && progress.begun()
		ended := e.step(ctx, &progress, waiter)
		if fault = ended.Fault; fault != nil && ctx.Err() == nil {
			e.Observe(ctx, activity.Record{Type: activity.Trouble, Err: fault})
		}
		wake, needed = e.successor(ctx, lock.key, wake, ended)
	}
	progress.Again = lock.unlock() || progress.Again
	if !needed {
		wake, needed = e.nextSweep(&progress)
	}
	if needed {
		wake.Sweep.RollEnds = e.roll.end()
		e.Post(ctx, wake, nil)
	}
	return fault
}

// step does one request's share of a sweep.
func (e *Engine) step(ctx context.Context, s *Sweep, waiter *waiter) reconcile.Result {
	if e.Served {
		return e.stepThroughGate(ctx, s, waiter)
	}
	if !s.begun() {
		var stored state.State
		var err error
		if !e.NoSummary && e.function.MayRemove() {
			stored, err = e.store.Read(ctx)
		}
		if kube.Transient(err) {
			return reconcile.Result{Fault: err}
		}
		e.prepare(ctx, s, stored)
	}
	done, fault := e.advance(ctx, s, waiter.budget)
	if done {
		_, fault = e.finish(ctx, s)
	}
	return reconcile.Result{Fault: fault, Unfinished: !done}
}

// nextSweep returns the sweep that must follow one that has ended, if any.
func (e *Engine) nextSweep(ended *Sweep) (Wake, bool) {
	switch {
	case e.Served && burstGoesOn(&ended.Summary):
		return Wake{Sweep: e.NewSweep(ended.Summary.Cause), NotBefore: e.Now().Add(burstPause)}, true
	case ended.Again:
		return Wake{Sweep: e.NewSweep(CauseBacklog)}, true
	default:
		return e.rollWake(), !ended.Summary.Finished.IsZero() && ended.Summary.Started.Before(e.roll.end())
	}
}

// prepare gives a new sweep what it needs of the function's state.
func (e *Engine) prepare(ctx context.Context, s *Sweep, stored state.State) {
	s.Removals = policy.NewTally(stored.Ledger())
	s.Summary.Mode, s.Summary.AlwaysSigned = string(e.function.ModeGiven(stored)), !stored.MadeUnsigned()
	if e.NoSummary || !e.Served {
		return
	}
	if err := e.noteMode(ctx, stored); err != nil {
		e.Observe(ctx, activity.Record{Type: activity.Trouble, Err: err})
	}
}

// advance reports whether the sweep is done. It makes its removals last, once it knows how many there are.
func (e *Engine) advance(ctx context.Context, s *Sweep, budget budget) (done bool, fault error) {
	e.whileCounting(s, func() { done, fault = e.walk(ctx, s, budget) })
	return done && e.visitCounted(ctx, s, budget), fault
}

// finish stores and reports the summary. A lack of rights is reported too, but does not fail the sweep.
func (e *Engine) finish(ctx context.Context, s *Sweep) (stored bool, fault error) {
	summary := &s.Summary
	summary.Finished = e.Now().UTC().Truncate(time.Second)
	summary.Standalone = e.function.Runtime == loaded.Standalone
	if !e.NoSummary {
		err := errors.Join(e.brake.Conclude(ctx, s.Removals, e.Now()), e.store.SaveSummary(ctx, summary))
		if kube.Transient(err) {
			return false, err
		}
		stored = err == nil
		if !stored {
			e.Observe(ctx, activity.Record{Type: activity.Trouble, Err: err})
		}
	}
	e.Observe(ctx, activity.Record{Type: activity.Swept, Summary: summary})
	return stored, nil
}
