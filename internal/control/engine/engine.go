// Package engine says when each key gets a pass: it routes events, sweeps, and follows what a pass waits for. Serving,
// plan, sweep and replay all run it. They differ only in the cluster, the clock and how a wake is delivered.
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
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/policy"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

const (
	// answerBudget is how long a delivered event may work before the rest is handed to a wake.
	// answerLimit is the hard timeout, for a request that hangs.
	answerBudget = time.Second
	answerLimit  = 5 * time.Second
	// WakeBudget and wakeLimit are the same two limits for a wake. The func runtime allows a request 30 s.
	WakeBudget = reconcile.LongestPass
	wakeLimit  = 28 * time.Second
	// maxWakeKeys bounds the keys in one wake, and in one round of visits. A sweep replaces a longer list.
	maxWakeKeys = 1000
)

// ErrBadEvent is wrapped by the error for an event that is malformed, so that a retry is useless.
var ErrBadEvent = errors.New("bad event")

// Options connect an engine to its surroundings.
type Options struct {
	Cluster kube.Client
	// Watcher lets a wake watch what a plan waits for. Without one, the wake polls.
	Watcher kube.Watcher
	// Post sends a wake, and must not block. The wait, if any, is what the wake will wait for. The context
	// only carries the trace, and may have ended.
	Post func(context.Context, Wake, *functions.Wait)
	// Schedule says which wakes are posted.
	Schedule Schedule
	// Observe receives a record of everything that happens. It is called concurrently.
	Observe func(context.Context, activity.Record)
	// Decided, if set, is told how long each decision took, with its reads. It is called concurrently.
	Decided func(took time.Duration)
	// Now, if set, is a simulated clock. The engine then uses no real timer or timeout.
	Now func() time.Time
	// ClockStands says that Now does not move while the function works, so that nothing tells a loop from quick progress.
	ClockStands bool
	// Sleeper lets a wake wait on a simulated clock. With such a clock and no Sleeper, a wake that
	// would wait posts its successor at once.
	Sleeper Sleeper
	// Perform replaces the running of outside effects. If it is nil, they are run.
	Perform func(context.Context, functions.Change) error
	// Reviewed, if set, is asked about each change before any of its plan is sent.
	Reviewed policy.Reviewed
	// State, if set, holds the function's ConfigMap in place of Cluster.
	State kube.Client
	// FieldManager, if set, replaces the function's own for all but its children.
	FieldManager string
	// NoEvents and NoSummary turn off Kubernetes Events, and all that a sweep stores of itself.
	NoEvents, NoSummary bool
	// Preview says that Cluster only pretends to store what is written, so that no pause and no brake need stop it.
	Preview bool
	// Served says that events come through a slow and lossy source, and from anyone. The engine then
	// sweeps after a burst and after its source rolls, rests between sweeps, and answers probes.
	Served bool
}

// Engine runs one function. What it keeps in memory only delays or saves work; no result depends on it.
type Engine struct {
	Options
	function   *loaded.Function
	store      state.Store
	reconciler *reconcile.Reconciler
	brake      *policy.Brake
	lists      []sweepList
	locks      lockTable
	counted    countedKeys
	gate       sweepGate
	burst      burstMeter
	roll       rollWindow
}

// New returns an engine.
func New(function *loaded.Function, options Options) *Engine {
	simulated := options.Now != nil
	if !simulated {
		options.Now, options.Sleeper = time.Now, realSleeper{options.Watcher}
	}
	if options.Observe == nil {
		options.Observe = func(context.Context, activity.Record) {}
	}
	if options.Perform == nil {
		options.Perform = func(ctx context.Context, change functions.Change) error { return change.Run(ctx) }
	}
	e := &Engine{Options: options, function: function, store: function.Store(options.Cluster), lists: listsToSweep(function)}
	if options.State != nil {
		e.store.Cluster = options.State
	}
	e.brake = &policy.Brake{Function: function, Store: e.store}
	e.reconciler = reconcile.New(function, reconcile.Options{
		Cluster: e.Cluster, Store: e.store, Policies: e.policies(), Observe: e.Observe, Decided: e.Decided, Now: e.Now, Simulated: simulated,
		Perform: e.Perform, FieldManager: e.FieldManager, NoEvents: e.NoEvents,
	})
	return e
}

// policies first make each removal as gentle as it must be, so that a saved plan, report mode and the brake all see
// the change that would really be sent.
func (e *Engine) policies() policy.Chain {
	notice := policy.Notice{Function: e.function}
	if e.Served { // A person who sweeps by hand may well do so only once a week.
		notice.Lapse = 24*time.Hour + 2*e.function.SweepPeriod
	}
	chain := policy.Chain{policy.Protection{Home: e.function.Namespace}, policy.Eviction{}, notice}
	if e.Reviewed != nil {
		chain = append(chain, e.Reviewed)
	}
	loops := &policy.Loops{FightsOnly: e.ClockStands}
	if e.Preview {
		return append(chain, loops)
	}
	return append(chain, policy.ReportMode{Function: e.function, Store: e.store}, policy.Pause{Store: e.store}, loops, e.brake)
}

// Handle does an event's work. An error that is not ErrBadEvent is transient, and a wake has
// been posted to retry the work.
func (e *Engine) Handle(ctx context.Context, received event.Event) error {
	if id, isProbe := received.Extensions()[ProbeExtension].(string); isProbe && e.Served {
		return e.AnswerProbe(ctx, id)
	}
	switch received.Type() {
	case events.TypeWake:
		wake, err := readWake(received)
		if err != nil {
			return err
		}
		return e.Wake(ctx, wake)
	case events.TypePing:
		ctx, cancel := e.reconciler.WithTimeout(ctx, answerLimit)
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
	e.sweepAfterRoll(ctx, notice)
	return e.deliver(ctx, notice)
}

func (e *Engine) deliver(ctx context.Context, notice *events.Notice) error {
	ctx, cancel := e.reconciler.WithTimeout(ctx, answerLimit)
	defer cancel()
	budget := e.budget(answerBudget, false)

	hint, keys, err := e.route(ctx, notice)
	switch {
	case errors.Is(err, ErrBadEvent):
		return err
	case kube.Transient(err):
		// The keys are unknown, so only a sweep can make up for this event.
		e.Post(ctx, Wake{Sweep: e.NewSweep(hint.Ref.String())}.withBackoff(e.Now()), nil)
		return err
	case err != nil:
		e.Observe(ctx, activity.Record{Type: activity.Trouble, Key: hint.Ref, Err: fmt.Errorf("cannot route the event, so it is left to the sweep: %w", err)})
		return nil
	case slices.Contains(keys, functions.Everything()):
		return e.sweep(ctx, Wake{Sweep: e.NewSweep(hint.Ref.String())}, budget)
	}
	if hint.Action == functions.Updated && slices.Contains(keys, hint.Ref) && e.reconciler.Wrote(hint.Ref, kube.MetaOf(hint.Object).ResourceVersion) {
		keys = slices.DeleteFunc(keys, func(key functions.Ref) bool { return key == hint.Ref })
	}
	changed := false
	err = e.visitAll(ctx, e.handOver(ctx, keys), budget, func(_ functions.Ref, ended reconcile.Result) { changed = changed || ended.Changed })
	if changed {
		e.sweepIfBurst(ctx)
	}
	return err
}

// route maps an event to keys. It asks every watch on the event's kind, since an event does not say
// which watch produced it.
func (e *Engine) route(ctx context.Context, notice *events.Notice) (hint functions.Hint, keys []functions.Ref, err error) {
	defer reconcile.Recover(&err)
	for _, watch := range e.function.Routed {
		ref, ours, err := notice.Key.As(watch.Kind)
		if err != nil {
			return hint, nil, fmt.Errorf("%w: %w", ErrBadEvent, err)
		}
		if !ours || !asksFor(watch, ref, notice.Action) {
			continue
		}
		hint = functions.Hint{Ref: ref, Action: notice.Action, Object: notice.Object}
		routed := []functions.Ref{ref}
		if watch.Route != nil {
			if routed, err = watch.Route(ctx, reconcile.NewRouteView(e.Cluster, e.Now, ref), hint); err != nil {
				return hint, nil, err
			}
		}
		keys = append(keys, routed...)
	}
	return hint, keys, nil
}

func asksFor(watch functions.Watch, ref functions.Ref, action functions.Action) bool {
	return loaded.Covers(watch.Namespaces, ref) &&
		(len(watch.Names) == 0 || slices.Contains(watch.Names, ref.Name)) &&
		(len(watch.Only) == 0 || slices.Contains(watch.Only, action))
}

// budget is the time that a request has left. Work stops between writes once it is spent.
type budget struct {
	deadline time.Time
	now      func() time.Time
	// inWake allows outside effects, which are too slow for the answer to an event.
	inWake bool
}

func (e *Engine) budget(length time.Duration, inWake bool) budget {
	return budget{deadline: e.Now().Add(length), now: e.Now, inWake: inWake}
}

func (b budget) spent(ctx context.Context) bool {
	return ctx.Err() != nil || !b.now().Before(b.deadline)
}
