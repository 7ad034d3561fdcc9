// Package batch runs a function's queue to its end, in the command line.
package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/clock"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/policy"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/control/watch"
)

const (
	// A person is waiting for the command, so a batch gives up on a transient error sooner than a server
	// would: after about 8 s, or about 30 s in a run that follows waits.
	maxRetries, maxPatientRetries = 4, 6
)

// Batch is one run.
type Batch struct {
	// Patience is how long the run follows waits, which needs a Watcher. Other work is always finished.
	Patience time.Duration
	// Progress, if set, is told how many keys have been visited.
	Progress func(visited int)
	// Limit, if set, returns why a change must not be made, or "". begun says that the run has already
	// changed the target, or something for the key. Calls do not overlap.
	Limit func(key functions.Ref, change functions.Change, begun bool) string

	function *loaded.Function
	options  Options
	mutex    sync.Mutex
	Result
}

// Options connect a batch to a cluster. With no Watcher, it has no patience.
type Options struct {
	Cluster kube.Client
	Watcher kube.Watcher
	// State, if set, holds the function's ConfigMap in place of Cluster.
	State        kube.Client
	FieldManager string
	// Preview says that Cluster only pretends to store what is written. No pause and no brake need then stop it, and it
	// gets no Events and no outside effects.
	Preview bool
}

// Result is what became of the keys.
type Result struct {
	// Changes are those made, by their target. MadeFor has the keys that each target was changed for, and
	// Worked has all of those keys.
	Changes map[functions.Ref][]functions.Change
	MadeFor map[functions.Ref][]functions.Ref
	Worked  map[functions.Ref]bool
	// Withheld says why a change was not made, by its target and its key. Paused is set if a pause was one cause.
	Withheld map[functions.Ref]string
	Paused   bool
	// Removals are those that the brake has a say in, by their target, whether or not they were made. Braked says that it stopped one.
	Removals map[functions.Ref]Removal
	Braked   bool
	// Idle says why a key's last pass had nothing to do.
	Idle map[functions.Ref]functions.Idle
	// Expected are objects that the report must list, even if the run does not finish with them.
	Expected map[functions.Ref]bool
	// Findings are by the object that they are about.
	Findings map[functions.Ref][]functions.Finding
	// Visited, Waits and Failures are by key, as of its last pass. Failures also holds each outside
	// effect whose last attempt failed.
	Visited  map[functions.Ref]bool
	Waits    map[functions.Ref]string
	Failures map[functions.Ref]error
	// Troubles are errors that are not the failure of any one key.
	Troubles []error
}

// New returns a batch that writes, whatever the function's mode. It stores no summary, which would hide
// that the deployed function gets no pings.
func New(function *loaded.Function, options Options) *Batch {
	return &Batch{function: function.InMode(loaded.Apply), options: options, Result: Result{
		MadeFor: map[functions.Ref][]functions.Ref{}, Worked: map[functions.Ref]bool{}, Withheld: map[functions.Ref]string{},
		Removals: map[functions.Ref]Removal{}, Idle: map[functions.Ref]functions.Idle{}, Expected: map[functions.Ref]bool{},
		Changes: map[functions.Ref][]functions.Change{}, Findings: map[functions.Ref][]functions.Finding{},
		Visited: map[functions.Ref]bool{}, Waits: map[functions.Ref]string{}, Failures: map[functions.Ref]error{},
	}}
}

// Run calls start, and then works until the queue is empty or ctx ends.
func (b *Batch) Run(ctx context.Context, start func(*dispatch.Queue) error) error {
	dispatcher := dispatch.New(clock.Real{}, &watch.Hub{})
	q := dispatcher.Add(b.function, b.queueOptions())
	stop := dispatcher.Start(ctx)
	err := start(q)
	dispatcher.Await(ctx, (*dispatch.Queue).Busy)
	stop()
	return cmp.Or(ctx.Err(), err)
}

func (b *Batch) queueOptions() dispatch.Options {
	f, given := b.function, b.options
	store := f.Store(cmp.Or(given.State, given.Cluster))
	options := dispatch.Options{
		Options: reconcile.Options{Cluster: given.Cluster, Store: store, Observe: b.observe, FieldManager: given.FieldManager},
		Limits:  dispatch.Limits{Horizon: dispatch.Unbounded, End: time.Now().Add(b.Patience), Retries: maxRetries},
		Watcher: given.Watcher, Sweeps: f.Store(kube.Discard{}),
	}
	if b.Patience > 0 {
		options.Retries = maxPatientRetries
	}
	// A notice gets no lapse, since a person who sweeps by hand may well do so only once a week.
	options.Policies = append(policy.Gentle(policy.Notice{Function: f}), policy.Reviewed(b.allows))
	if given.Preview {
		options.Policies = append(options.Policies, &policy.Loops{})
		options.Events = kube.Discard{}
		options.Perform = func(context.Context, functions.Change) error { return nil }
	} else {
		options.Policies = append(options.Policies, policy.Stopping(f, store, &policy.Loops{})...)
	}
	return options
}

// Sweep runs a whole sweep.
func (b *Batch) Sweep(ctx context.Context) error {
	return b.Run(ctx, func(q *dispatch.Queue) error {
		q.Sweep(context.Background(), dispatch.CauseCommand)
		return nil
	})
}

// Visit reconciles only the given keys, and those that their plans lead to.
func (b *Batch) Visit(ctx context.Context, keys []functions.Ref) error {
	return b.Run(ctx, func(q *dispatch.Queue) error {
		q.Enqueue(context.Background(), keys...)
		return nil
	})
}

func (b *Batch) allows(proposal *policy.Proposal, change policy.Change) bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	key, why := proposal.Key, ""
	if b.Limit != nil {
		why = b.Limit(key, change.Change, b.Worked[key] || b.Changes[change.Target] != nil)
	}
	switch {
	case why != "":
		b.withhold(key, change.Change, why)
	case change.Brakeable():
		b.Removals[change.Target] = Removal{state.IDOf(change.UID), change.Counts(), change.Verb, change.Summary}
	}
	return why == ""
}

func (b *Batch) withhold(key functions.Ref, change functions.Change, why string) {
	b.Withheld[change.Target] = cmp.Or(b.Withheld[change.Target], why)
	// A key such as a queue writes to other keys' objects one by one, and loses nothing itself if one is left out.
	if !change.Independent || b.function.Chore(change.Target.Kind) == nil {
		b.Withheld[key] = cmp.Or(b.Withheld[key], why)
	}
}

func (b *Batch) observe(_ context.Context, r activity.Record) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch r.Type {
	case activity.Changed:
		if r.Change.Verb == functions.VerbEffect {
			delete(b.Failures, r.Change.Target) // An earlier attempt may have failed.
		}
		r.Change.Body, r.Change.Run = nil, nil
		b.Changes[r.Change.Target] = append(b.Changes[r.Change.Target], r.Change)
		b.Worked[r.Key] = true
		if !slices.Contains(b.MadeFor[r.Change.Target], r.Key) {
			b.MadeFor[r.Change.Target] = append(b.MadeFor[r.Change.Target], r.Key)
		}
	case activity.Withheld:
		b.withheld(r)
	case activity.Refused:
		if r.Change.Verb == functions.VerbEffect {
			b.Failures[r.Change.Target] = r.Err
		}
	case activity.Found:
		if about := r.Finding.About; !slices.Contains(b.Findings[about], r.Finding) {
			b.Findings[about] = append(b.Findings[about], r.Finding)
		}
	case activity.Visited:
		b.visited(r)
	case activity.Trouble:
		b.Troubles = append(b.Troubles, r.Err)
		if r.Key == functions.Everything() {
			b.Failures[r.Key] = r.Err // The sweep has failed, unless a retry finishes it.
		}
	case activity.Dropped:
		b.Troubles = append(b.Troubles, fmt.Errorf("%s is written without fields that this cluster lacks (%w); apply the current CRD, or upgrade the cluster", r.Change.Target, r.Err))
	case activity.Swept:
		delete(b.Failures, functions.Everything())
	case activity.Conflicted:
	}
}

func (b *Batch) withheld(r activity.Record) {
	switch r.Cause {
	case policy.Paused:
		b.Paused = true
		b.withhold(r.Key, r.Change, "the function is paused")
	case policy.Braked:
		b.Braked = true
	case policy.UnderNotice:
		if _, justGiven := b.Removals[r.Change.Target]; !justGiven {
			b.Removals[r.Change.Target] = Removal{ID: state.IDOf(r.Change.UID), Verb: r.Change.Verb, Summary: "once its notice has ended"}
		}
	default:
	}
}

func (b *Batch) visited(r activity.Record) {
	delete(b.Waits, r.Key)
	delete(b.Failures, r.Key)
	switch {
	case errors.Is(r.Err, context.Canceled):
		b.Expected[r.Key] = b.Expected[r.Key] || r.Exists
		delete(b.Visited, r.Key)
		return
	case r.Err != nil:
		b.Failures[r.Key] = r.Err
	case r.Wait != nil:
		b.Waits[r.Key] = r.Wait.For
	case r.Exists:
		b.Idle[r.Key] = r.Idle
	}
	if r.Exists {
		b.Visited[r.Key] = true
	}
	if b.Progress != nil {
		b.Progress(len(b.Visited))
	}
}

// Sorted returns a map's objects in the order of their names.
func Sorted[V any](byRef map[functions.Ref]V) []functions.Ref {
	return slices.SortedFunc(maps.Keys(byRef), func(a, b functions.Ref) int {
		return cmp.Or(cmp.Compare(a.Kind.Name, b.Kind.Name), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
}
