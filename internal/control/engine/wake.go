package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"
	"github.com/google/uuid"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/policy"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// Wake is the body of a wake event: keys to reconcile, or a sweep to continue.
// Like any event it may be forged, so it only says where to look, never what to write.
type Wake struct {
	Keys      []events.Key `json:"keys,omitempty"`
	Sweep     *Sweep       `json:"sweep,omitempty"`
	NotBefore time.Time    `json:"notBefore,omitzero"`
	// Retries counts the consecutive transient errors since FailingSince.
	Retries      int       `json:"retries,omitempty"`
	FailingSince time.Time `json:"failingSince,omitzero"`
}

// Event returns the wake as a CloudEvent.
func (w Wake) Event(source string) (event.Event, error) {
	e := event.New()
	e.SetID(uuid.NewString())
	e.SetType(events.TypeWake)
	e.SetSource(source)
	return e, e.SetData(event.ApplicationJSON, w)
}

func readWake(e event.Event) (wake Wake, _ error) {
	if err := json.Unmarshal(e.Data(), &wake); err != nil {
		return wake, fmt.Errorf("%w: the body is not a wake: %w", ErrBadEvent, err)
	}
	if len(wake.Keys) > maxWakeKeys || (wake.Sweep == nil) == (len(wake.Keys) == 0) {
		return wake, fmt.Errorf("%w: a wake needs either a sweep or 1 to %d keys", ErrBadEvent, maxWakeKeys)
	}
	return wake, nil
}

// Wake works and waits for up to WakeBudget. However it ends, it posts another wake if work is left.
func (e *Engine) Wake(ctx context.Context, wake Wake) error {
	ctx, cancel := e.reconciler.WithTimeout(ctx, wakeLimit)
	defer cancel()
	budget := e.budget(WakeBudget, true)
	if latest := e.Now().Add(policy.LongestRest); wake.NotBefore.After(latest) {
		wake.NotBefore = time.Time{} // No backoff of ours is that long, and a forged wake must not keep a pod alive.
	}
	if wake.Sweep != nil {
		_ = e.sweep(ctx, wake, budget) // The sweep posts its own retry, so the sender must not retry as well.
		return nil
	}

	keys, err := e.resolve(wake.Keys)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrBadEvent, err)
	}
	if keys = e.ours(keys); len(keys) == 1 {
		e.reconcileAndWait(ctx, keys[0], wake, budget)
	} else {
		budget.inWake = false // Each outside effect then gets a wake of its own, so a slow one delays no other key.
		_ = e.visitAll(ctx, keys, budget, nil)
	}
	return nil
}

// reconcileAndWait keeps one key locked while it reconciles, waits for what the plan asks, and reconciles again.
func (e *Engine) reconcileAndWait(ctx context.Context, key functions.Ref, wake Wake, budget budget) {
	lock := e.locks.tryLock(key, false)
	if lock == nil {
		return
	}
	defer lock.unlock()
	waiter := e.newWaiter(lock, budget)
	defer waiter.closeWatches()

	var ended reconcile.Result
	for ready := waiter.backOff(ctx, wake.NotBefore); ready; ready = waiter.await(ctx, wake, ended) {
		var request reconcile.Request
		if lock.swept.Swap(false) {
			request = reconcile.Request{Sweeping: true, Page: &reconcile.Page{ListedAt: e.Now()}, Unannounced: !e.Served}
		}
		ended = e.runPass(ctx, lock, budget, request)
		standing := ended
		standing.Changed, standing.Then, standing.Fault = false, nil, nil // Those belong to this pass alone.
		lock.standing.Store(&standing)
		_ = e.visitAll(ctx, e.handOver(ctx, ended.Then), e.budget(answerBudget, false), nil)
		var needed bool
		if wake, needed = e.successor(ctx, key, wake, ended); !needed {
			if requeued := lock.unlock(); requeued {
				_ = e.visitAll(ctx, e.handOver(ctx, []functions.Ref{key}), e.budget(answerBudget, false), nil)
			}
			return
		}
	}
	lock.unlock() // Before the post, or the successor could find the key locked and end at once.
	e.Post(ctx, wake, awaited(ended))
}
