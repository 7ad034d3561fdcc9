package engine

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// This file decides whether a wake is posted, and when it is due. The host, a batch and a replay
// only carry the wakes that it gives them.

const (
	// sweepLateness is how late a sweep may reach a key, after a delayed ping or a cold start, and
	// still be in time for a deadline that was left to it.
	sweepLateness = time.Minute

	firstBackoff   = 500 * time.Millisecond
	longestBackoff = 30 * time.Second
	// backlogDelay keeps a sweep that posts too many wakes from starting the next sweep at once.
	backlogDelay = 15 * time.Second
)

// Schedule adapts the posting of wakes to where the engine runs. The zero value suits a served function.
type Schedule struct {
	// NoPings says that sweeps do not come by themselves, so a distant deadline gets a wake too.
	NoPings bool
	// End, if set, is when the engine stops following waits. Other work is still finished.
	End time.Time
	// MaxRetries, if set, gives up on a transient error, and on a loop, early. Otherwise an error is retried until the next sweep is due.
	MaxRetries int
}

// successor returns the wake that continues after a pass, and whether one is needed.
func (e *Engine) successor(ctx context.Context, key functions.Ref, current Wake, ended reconcile.Result) (next Wake, needed bool) {
	if ended.Fault != nil || ended.Denied {
		next = current.withBackoff(e.Now())
		exhausted := e.Schedule.MaxRetries > 0 && next.Retries > e.Schedule.MaxRetries
		return next, !exhausted && e.Now().Sub(next.FailingSince) < e.function.SweepPeriod
	}
	if ended.Contested() && e.Schedule.MaxRetries > 0 {
		return next, false // A loop has no end to wait for.
	}
	next = Wake{Keys: current.Keys, Sweep: current.Sweep, NotBefore: ended.NotBefore}
	return next, ended.Unfinished || e.waitNeedsWake(ctx, key, ended)
}

// withBackoff returns the wake that retries after one more transient error.
func (w Wake) withBackoff(now time.Time) Wake {
	if w.FailingSince.IsZero() || w.FailingSince.After(now) {
		w.FailingSince = now
	}
	w.NotBefore = now.Add(min(firstBackoff<<min(max(w.Retries, 0), 16), longestBackoff))
	w.Retries++
	return w
}

// waitNeedsWake reports whether a pod must stay alive for what a pass is waiting for.
func (e *Engine) waitNeedsWake(ctx context.Context, key functions.Ref, ended reconcile.Result) bool {
	wait := ended.Wait
	switch {
	case wait == nil || e.function.Mode != loaded.Apply || e.Schedule.endsBy(e.Now()):
		return false
	case len(wait.Watch) > 0:
		return true
	case wait.Until.IsZero() || e.Schedule.endsBy(wait.Until):
		return false
	}
	// Every sweep decides the key again, so the last one before the deadline finds it near and posts the wake.
	distant := !e.Schedule.NoPings && wait.Until.Sub(e.Now()) > e.function.SweepPeriod+sweepLateness
	leftToSweep := (distant || wait.MayBeLate) && (ended.UnderNotice || e.sweepLists(ctx, key, ended.Subject))
	return !leftToSweep
}

func (s Schedule) endsBy(t time.Time) bool { return !s.End.IsZero() && !t.Before(s.End) }

// sweepLists reports whether a sweep would find the key: its object exists, and matches the chore's selector.
func (e *Engine) sweepLists(ctx context.Context, key functions.Ref, subject functions.Object) bool {
	chore := e.function.Chore(key.Kind)
	if chore == nil {
		return false
	}
	if subject == nil {
		subject, _ = e.Cluster.Get(ctx, key) // The function may not have read it. After an error, a wake is the safe choice.
	}
	object, _ := functions.Decode[metav1.PartialObjectMetadata](subject)
	selector, err := labels.Parse(chore.Selector)
	return object != nil && err == nil && selector.Matches(labels.Set(object.Labels))
}

// BacklogWake returns the wake for a sweep that makes up for wakes that could not be delivered.
func (e *Engine) BacklogWake() Wake {
	return Wake{Sweep: e.NewSweep(CauseBacklog), NotBefore: e.Now().Add(backlogDelay)}
}

// ParkedWake is a posted wake that is held back until a waiter would have stopped waiting. A replay
// parks its wakes, so that its transcript shows only the decisions that have a cause.
type ParkedWake struct {
	Wake
	// Wait is what the wake waits for, or nil.
	Wait   *functions.Wait
	Posted time.Time
	// Triggered is set once a watched change that matters has happened.
	Triggered bool
}

// Due reports whether the wake should run now.
func (p ParkedWake) Due(now time.Time) bool {
	if p.Wait == nil || p.NotBefore.After(now) {
		return !p.NotBefore.After(now)
	}
	return p.Triggered || now.Sub(p.Posted) >= WakeBudget || !p.Wait.Until.IsZero() && !p.Wait.Until.After(now)
}
