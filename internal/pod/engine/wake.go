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
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
)

const (
	firstBackoff   = 500 * time.Millisecond
	longestBackoff = 30 * time.Second
)

// Wake is the body of a wake event: keys to look at, or a sweep to go on with.
// Like any event, it may be forged, so it can only say where to look.
type Wake struct {
	Keys      []events.Key `json:"keys,omitempty"`
	Sweep     *Sweep       `json:"sweep,omitempty"`
	NotBefore time.Time    `json:"notBefore,omitzero"`
	// Retries counts the passing faults in a row since FailingSince.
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

func (w Wake) retried(now time.Time) Wake {
	if w.FailingSince.IsZero() || w.FailingSince.After(now) {
		w.FailingSince = now
	}
	w.NotBefore = now.Add(doubled(firstBackoff, w.Retries, longestBackoff))
	w.Retries++
	return w
}

// successor returns the wake that goes on from a pass, if one is needed.
func (e *Engine) successor(current Wake, ended result) (next Wake, needed bool) {
	if ended.fault != nil || ended.denied {
		next = current.retried(e.Now())
		return next, e.Now().Sub(next.FailingSince) < SweepPeriod
	}
	waits := ended.wait != nil && (len(ended.wait.Watch) > 0 || !ended.wait.Until.IsZero()) && e.function.Mode == loaded.Apply
	return Wake{Keys: current.Keys, Sweep: current.Sweep, NotBefore: ended.notBefore}, ended.unfinished || waits
}

// Wake works, and waits, for up to WakeBudget. However it ends, work that is left gets a successor.
func (e *Engine) Wake(ctx context.Context, wake Wake) error {
	ctx, cancel := context.WithTimeout(ctx, wakeLimit)
	defer cancel()
	budget := e.budget(WakeBudget, true)
	if latest := e.Now().Add(longestRest); wake.NotBefore.After(latest) {
		wake.NotBefore = time.Time{} // None of ours rests so long, and a forged one must not keep a pod alive.
	}
	if wake.Sweep != nil {
		_ = e.sweep(ctx, wake, budget) // A wake retries its own faults; its sender must not as well.
		return nil
	}

	var keys []functions.Ref
	for _, key := range wake.Keys {
		for _, chore := range e.function.Chores {
			ref, ours, err := key.As(chore.Kind)
			if err != nil {
				return fmt.Errorf("%w: %w", ErrBadEvent, err)
			}
			if ours {
				keys = append(keys, ref)
			}
		}
	}
	if keys = e.ours(keys); len(keys) == 1 {
		e.attend(ctx, keys[0], wake, budget)
	} else {
		budget.inWake = false // A slow effect gets a wake of its own, and holds up no other key.
		_ = e.visitAll(ctx, keys, budget, nil)
	}
	return nil
}

// attend stays with one key: it decides, waits for what the plan awaits, and decides again.
func (e *Engine) attend(ctx context.Context, key functions.Ref, wake Wake, budget budget) {
	claim := e.keys.claim(key)
	if claim == nil {
		return
	}
	waiter := e.newWaiter(claim, budget)
	defer func() { waiter.stop() }()

	var ended result
	for ready := waiter.rest(ctx, wake.NotBefore); ready; ready = waiter.await(ctx, wake, ended) {
		ended = e.runPass(ctx, key, budget, nil)
		_ = e.visitAll(ctx, ended.then, e.budget(answerBudget, false), nil)
		var needed bool
		if wake, needed = e.successor(wake, ended); !needed {
			if claim.release() {
				_ = e.visitAll(ctx, []functions.Ref{key}, e.budget(answerBudget, false), nil)
			}
			return
		}
	}
	claim.release()
	e.Post(wake, ended.awaited())
}
