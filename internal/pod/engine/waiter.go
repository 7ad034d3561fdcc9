package engine

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/clusterfn/clusterfn/functions"
)

const (
	// pollInterval stands in for a watch that cannot be kept.
	pollInterval = time.Second
	// shortestWait keeps a deadline in the past from spinning.
	shortestWait = 20 * time.Millisecond
)

// waiter does a wake's waiting. It keeps its watches open from one decision to the next.
type waiter struct {
	*Engine
	claim  *claim
	budget budget

	watched []functions.Query
	changes chan functions.Hint
	// broken receives when a watch has ended.
	broken chan struct{}
	stop   func()
}

func (e *Engine) newWaiter(claim *claim, budget budget) *waiter {
	return &waiter{Engine: e, claim: claim, budget: budget, stop: func() {}}
}

// rest waits until a time. Like await, it reports whether to decide again in this wake.
func (w *waiter) rest(ctx context.Context, until time.Time) bool {
	if !until.After(w.Now()) {
		return true
	}
	return w.Watcher != nil && w.sleep(ctx, until, func(functions.Hint) bool { return false })
}

func (w *waiter) await(ctx context.Context, next Wake, ended result) bool {
	switch {
	case w.Watcher == nil || w.budget.spent(ctx):
		return false
	case ended.fault != nil || ended.denied || ended.unfinished:
		return w.rest(ctx, next.NotBefore)
	}
	wait := ended.wait
	if !slices.Equal(wait.Watch, w.watched) {
		seamless, err := w.watch(ctx, wait.Watch, ended.versions)
		if err != nil {
			w.Observe(ctx, Record{Type: Trouble, Key: w.claim.key, Err: fmt.Errorf("cannot watch, so polling: %w", err)})
			return w.rest(ctx, w.Now().Add(pollInterval))
		}
		if !seamless {
			return true
		}
	}
	return w.sleep(ctx, wait.Until, wait.Matters)
}

// watch opens the watches. They are seamless if each starts where the decision's own list stood;
// if not, a change may have fallen between, and the key must be decided once more.
func (w *waiter) watch(ctx context.Context, queries []functions.Query, listed map[functions.Query]string) (seamless bool, _ error) {
	w.stop()
	ctx, w.stop = context.WithCancel(ctx)
	changes, broken := make(chan functions.Hint, 16), make(chan struct{}, len(queries))
	w.watched, w.changes, w.broken, seamless = nil, changes, broken, true
	for _, query := range queries {
		version, known := listed[query]
		if !known {
			var err error
			if version, err = w.Watcher.Version(ctx, query); err != nil {
				return false, err
			}
			seamless = false
		}
		go func() {
			_, err := w.Watcher.Watch(ctx, query, version, func(change functions.Hint) {
				select {
				case changes <- change:
				case <-ctx.Done():
				}
			})
			if err != nil && ctx.Err() == nil {
				w.Observe(ctx, Record{Type: Trouble, Key: w.claim.key, Err: fmt.Errorf("a watch ended: %w", err)})
			}
			broken <- struct{}{}
		}()
	}
	w.watched = queries
	return seamless, nil
}

func (w *waiter) sleep(ctx context.Context, until time.Time, matters func(functions.Hint) bool) bool {
	for {
		due := !until.IsZero() && until.Before(w.budget.deadline)
		end := w.budget.deadline
		if due {
			end = until
		}
		select {
		case <-ctx.Done():
			return false
		case <-time.After(max(end.Sub(w.Now()), shortestWait)):
			return due
		case <-w.claim.again:
			return true
		case <-w.broken:
			w.watched = nil
			if poll := w.Now().Add(pollInterval); until.IsZero() || poll.Before(until) {
				until = poll
			}
		case change := <-w.changes:
			if matters == nil || matters(change) {
				for len(w.changes) > 0 {
					<-w.changes // The coming decision sees these too.
				}
				return true
			}
		}
	}
}
