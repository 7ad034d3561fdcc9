package engine

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

const (
	// PollInterval is how soon a key is reconciled again when its watch has ended or cannot be opened.
	PollInterval = time.Second
	// shortestWait keeps a deadline in the past from causing a busy loop.
	shortestWait = 20 * time.Millisecond
	// watchBuffer is how many changes are read ahead while a decision runs.
	watchBuffer = 16
)

// waiter does a wake's waiting. It keeps its watches open from one decision to the next.
// Its methods report whether this wake should reconcile again; if not, the next wake takes over.
type waiter struct {
	*Engine
	lock   *keyLock
	budget budget
	// interrupted is set once a requeue has cut a sleep short.
	interrupted bool

	// watched are the queries of the open watches, or nil if one of those has ended.
	watched []functions.Query
	events  chan Signal
	cancel  context.CancelFunc
}

func (e *Engine) newWaiter(lock *keyLock, budget budget) *waiter {
	return &waiter{Engine: e, lock: lock, budget: budget, cancel: func() {}}
}

// backOff sleeps until a time, and ignores watched changes. A requeue ends it early.
func (w *waiter) backOff(ctx context.Context, until time.Time) bool {
	if !until.After(w.Now()) {
		return true
	}
	return w.Sleeper != nil && w.sleep(ctx, &functions.Wait{Until: until, Matters: func(functions.Hint) bool { return false }})
}

// await waits for whatever the last pass needs: a backoff, a watched change or a deadline.
func (w *waiter) await(ctx context.Context, next Wake, ended reconcile.Result) bool {
	switch {
	case w.Sleeper == nil || w.budget.spent(ctx):
		return false
	case ended.Fault != nil || ended.Denied || ended.Unfinished:
		return w.backOff(ctx, next.NotBefore)
	}
	wait := *ended.Wait
	if end := w.Schedule.End; !end.IsZero() && (wait.Until.IsZero() || end.Before(wait.Until)) {
		wait.Until = end
	}
	if !w.isWatching(wait.Watch) {
		gapless, err := w.openWatches(ctx, wait.Watch, ended.Versions)
		if err != nil {
			w.trouble(ctx, fmt.Errorf("cannot watch, so polling: %w", err))
			return w.backOff(ctx, w.Now().Add(PollInterval))
		}
		if !gapless {
			return true
		}
	}
	return w.sleep(ctx, &wait)
}

// isWatching ignores the order of the queries, which a function may take from a map.
func (w *waiter) isWatching(queries []functions.Query) bool {
	return sets.New(queries...).Equal(sets.New(w.watched...))
}

// openWatches replaces the open watches. They are gapless if each starts at the resourceVersion at
// which the decision listed the same query. Otherwise a change could have happened between the
// decision and the start of the watch, so the key must be reconciled once more.
func (w *waiter) openWatches(ctx context.Context, queries []functions.Query, listed map[functions.Query]string) (gapless bool, _ error) {
	w.closeWatches()
	ctx, w.cancel = context.WithCancel(ctx)
	w.events, gapless = make(chan Signal, watchBuffer), true
	for _, query := range queries {
		version, known := listed[query]
		if !known {
			var err error
			if version, err = w.Sleeper.Version(ctx, query); err != nil {
				return false, err
			}
			gapless = false
		}
		w.Sleeper.Watch(ctx, query, version, w.events)
	}
	w.watched = queries
	return gapless, nil
}

func (w *waiter) closeWatches() {
	w.cancel()
	w.watched = nil
}

func (w *waiter) sleep(ctx context.Context, wait *functions.Wait) bool {
	for until := wait.Until; ; {
		dueInThisWake := !until.IsZero() && until.Before(w.budget.deadline)
		end := w.budget.deadline
		if dueInThisWake {
			end = until
		}
		if soonest := w.Now().Add(shortestWait); end.Before(soonest) {
			end = soonest
		}
		switch signal := w.Sleeper.Sleep(ctx, end, w.lock.requeued, w.events); signal.Type {
		case Canceled:
			return false
		case TimeUp:
			return dueInThisWake
		case Requeued:
			w.interrupted = true
			return true
		case WatchEnded:
			w.watchEnded(ctx, signal.Err)
			if poll := w.Now().Add(PollInterval); until.IsZero() || poll.Before(until) {
				until = poll
			}
		case ObjectChanged:
			if w.matters(ctx, wait, signal.Change) {
				w.skipBuffered(ctx)
				return true
			}
		}
	}
}

func (w *waiter) matters(ctx context.Context, wait *functions.Wait, change functions.Hint) bool {
	matters, err := Matters(wait, change)
	if err != nil {
		w.trouble(ctx, err)
	}
	return matters
}

// Matters reports whether a watched change ends a wait. If the function's filter panics, it returns
// true with the error, since one decision too many is safer than a missed change.
func Matters(wait *functions.Wait, change functions.Hint) (matters bool, err error) {
	defer func() {
		if err != nil {
			matters, err = true, fmt.Errorf("in Wait.Matters for %s: %w", change.Ref, err)
		}
	}()
	defer reconcile.Recover(&err)
	return wait.Matters == nil || wait.Matters(change), nil
}

// skipBuffered drops the changes that have arrived so far, because the coming decision reads their results.
func (w *waiter) skipBuffered(ctx context.Context) {
	for range len(w.events) {
		if signal := <-w.events; signal.Type == WatchEnded {
			w.watchEnded(ctx, signal.Err)
		}
	}
}

// watchEnded makes the next wait open its watches anew.
func (w *waiter) watchEnded(ctx context.Context, err error) {
	w.watched = nil
	if err != nil {
		w.trouble(ctx, fmt.Errorf("a watch ended: %w", err))
	}
}

func (w *waiter) trouble(ctx context.Context, err error) {
	w.Observe(ctx, activity.Record{Type: activity.Trouble, Key: w.lock.key, Err: err})
}
