// Package engine decides, writes under guard, and decides again. Serving, plan, sweep and replay
// all run it; they differ only in the cluster, the clock and what becomes of a wake.
package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
)

const (
	// answerBudget is the work that a delivered event gets; answerLimit cuts off a request that hangs.
	answerBudget = time.Second
	answerLimit  = 5 * time.Second
	// WakeBudget and wakeLimit are the same for a wake. The func runtime allows a request 30 s.
	WakeBudget = 25 * time.Second
	wakeLimit  = 28 * time.Second
	// SweepPeriod is the time between pings.
	SweepPeriod = 10 * time.Minute
	// maxWakeKeys bounds one wake, and one round of keys. A sweep stands in for more.
	maxWakeKeys = 1000
)

// ErrBadEvent is wrapped by the error for an event that no retry can mend.
var ErrBadEvent = errors.New("bad event")

// Options connect an engine to its surroundings.
type Options struct {
	Cluster kube.Client
	// Watcher lets a wake wait. Without one, a wake that would wait posts its successor at once.
	Watcher kube.Watcher
	// Post sends a wake, and must not block. The wait, if any, is what the wake will wait for.
	Post func(Wake, *functions.Wait)
	// Observe is told all that happens, concurrently.
	Observe func(context.Context, Record)
	// Now defaults to the real time.
	Now func() time.Time
	// Perform stands in for outside effects. If it is nil, they are run.
	Perform func(context.Context, functions.Change) error
	// NoEvents, NoSummary and NoPause leave out the host's own writes and reads.
	NoEvents, NoSummary, NoPause bool
}

// Engine runs one function. What it keeps in memory can only delay or spare work.
type Engine struct {
	Options
	function *loaded.Function
	keys     keyTable
	fights   fightLog
	// echoes are the versions that passes have given their own key's object. A pass decides again
	// after each write, so the event for such a version tells its key nothing.
	echoes recent[versioned, bool]
}

// New returns an engine.
func New(function *loaded.Function, options Options) *Engine {
	if options.Now == nil {
		options.Now = time.Now
	}
	if options.Observe == nil {
		options.Observe = func(context.Context, Record) {}
	}
	if options.Perform == nil {
		options.Perform = func(ctx context.Context, change functions.Change) error { return change.Run(ctx) }
	}
	return &Engine{Options: options, function: function}
}

// Handle does an event's work. An error that is not ErrBadEvent is a passing fault, for which a
// wake has been posted.
func (e *Engine) Handle(ctx context.Context, received event.Event) error {
	switch received.Type() {
	case events.TypeWake:
		wake, err := readWake(received)
		if err != nil {
			return err
		}
		return e.Wake(ctx, wake)
	case events.TypePing:
		ctx, cancel := context.WithTimeout(ctx, answerLimit)
		defer cancel()
		return e.sweep(ctx, Wake{Sweep: e.NewSweep(CausePing)}, e.budget(answerBudget, false))
	}
	notice, err := events.ReadNotice(received)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrBadEvent, err)
	}
	if notice == nil {
		return nil
	}
	return e.deliver(ctx, notice)
}

func (e *Engine) deliver(ctx context.Context, notice *events.Notice) error {
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	budget := e.budget(answerBudget, false)

	hint, keys, err := e.route(ctx, notice)
	switch {
	case errors.Is(err, ErrBadEvent):
		return err
	case kube.Transient(err):
		// The keys are unknown, so only a sweep can make up for this event.
		e.Post(Wake{Sweep: e.NewSweep(hint.Ref.String())}.retried(e.Now()), nil)
		return err
	case err != nil:
		e.Observe(ctx, Record{Type: Trouble, Key: hint.Ref, Err: fmt.Errorf("cannot route the event, so it is left to the sweep: %w", err)})
		return nil
	case slices.Contains(keys, functions.Everything()):
		return e.sweep(ctx, Wake{Sweep: e.NewSweep(hint.Ref.String())}, budget)
	}
	if hint.Action == functions.Updated && slices.Contains(keys, hint.Ref) && e.echoes.get(versioned{hint.Ref, kube.MetaOf(hint.Object).ResourceVersion}) {
		keys = slices.DeleteFunc(keys, func(key functions.Ref) bool { return key == hint.Ref })
	}
	return e.visitAll(ctx, keys, budget, nil)
}

// route asks every watch on the notice's kind, since an event does not say which one saw it.
func (e *Engine) route(ctx context.Context, notice *events.Notice) (hint functions.Hint, keys []functions.Ref, err error) {
	defer recovered(&err)
	for _, watch := range e.function.Routed {
		ref, ours, err := notice.Key.As(watch.Kind)
		if err != nil {
			return hint, nil, fmt.Errorf("%w: %w", ErrBadEvent, err)
		}
		if !ours || !loaded.Covers(watch.Namespaces, ref) || len(watch.Only) > 0 && !slices.Contains(watch.Only, notice.Action) {
			continue
		}
		hint = functions.Hint{Ref: ref, Action: notice.Action, Object: notice.Object}
		routed := []functions.Ref{ref}
		if watch.Route != nil {
			if routed, err = watch.Route(ctx, &view{cluster: e.Cluster, now: e.Now, key: ref}, hint); err != nil {
				return hint, nil, err
			}
		}
		keys = append(keys, routed...)
	}
	return hint, keys, nil
}

// budget is the time that a request has left. Work stops between writes once it is spent.
type budget struct {
	deadline time.Time
	now      func() time.Time
	// inWake allows outside effects.
	inWake bool
}

func (e *Engine) budget(length time.Duration, inWake bool) budget {
	return budget{deadline: e.Now().Add(length), now: e.Now, inWake: inWake}
}

func (b budget) spent(ctx context.Context) bool {
	return ctx.Err() != nil || !b.now().Before(b.deadline)
}

// recovered turns a function's panic into an error, so that one bad object stops nothing else.
func recovered(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the function panicked, which is a bug in it: %v", cause)
	}
}
