// Package batch runs the engine to the end in one process, and delivers its wakes itself, without Knative.
package batch

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/engine"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
)

const (
	maxWakes = 256
	// A person is waiting for the command, so a batch gives up on a transient error sooner than a server
	// would: after about 8 s, or about 30 s in a run that follows waits.
	maxRetries, maxPatientRetries = 4, 6
)

// Batch is one run.
type Batch struct {
	*engine.Engine
	// Patience is how long the run follows waits, which needs a Watcher. Other work is always finished.
	Patience time.Duration
	// Progress, if set, is told how many keys have been visited.
	Progress func(visited int)

	post  func(engine.Wake)
	mutex sync.Mutex
	Result
}

// Result is what became of the keys.
type Result struct {
	// Changes are those made, by their target; Withheld counts those that a pause stopped.
	Changes  map[functions.Ref][]functions.Change
	Withheld int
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

// New returns a batch that writes, whatever the function's mode, and stores no summary.
func New(function *loaded.Function, options engine.Options) *Batch {
	b := &Batch{Result: Result{
		Changes: map[functions.Ref][]functions.Change{}, Findings: map[functions.Ref][]functions.Finding{},
		Visited: map[functions.Ref]bool{}, Waits: map[functions.Ref]string{}, Failures: map[functions.Ref]error{},
	}}
	writing := *function
	writing.Mode = loaded.Apply
	options.NoSummary, options.Observe = true, b.observe
	options.Post = func(wake engine.Wake, _ *functions.Wait) { b.post(wake) }
	b.Engine = engine.New(&writing, options)
	return b
}

// Run calls start, and then runs wakes until none is left or ctx ends.
func (b *Batch) Run(ctx context.Context, start func() error) error {
	b.Schedule = engine.Schedule{NoPings: true, End: b.Now().Add(b.Patience), MaxRetries: maxRetries}
	if b.Patience > 0 {
		b.Schedule.MaxRetries = maxPatientRetries
	}
	var running sync.WaitGroup
	slots := make(chan struct{}, maxWakes)
	b.post = func(wake engine.Wake) {
		running.Go(func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			if ctx.Err() == nil {
				_ = b.Wake(ctx, wake) // Only a forged wake can be refused.
			}
		})
	}
	err := start()
	running.Wait()
	return cmp.Or(ctx.Err(), err)
}

// Sweep runs a whole sweep.
func (b *Batch) Sweep(ctx context.Context) error {
	return b.Run(ctx, func() error { return b.Wake(ctx, engine.Wake{Sweep: b.NewSweep(engine.CauseCommand)}) })
}

func (b *Batch) observe(_ context.Context, r engine.Record) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch r.Type {
	case engine.Changed:
		if r.Change.Verb == functions.VerbEffect {
			delete(b.Failures, r.Change.Target) // An earlier attempt may have failed.
		}
		r.Change.Body, r.Change.Run = nil, nil
		b.Changes[r.Change.Target] = append(b.Changes[r.Change.Target], r.Change)
	case engine.Withheld:
		b.Withheld++
	case engine.Refused:
		if r.Change.Verb == functions.VerbEffect {
			b.Failures[r.Change.Target] = r.Err
		}
	case engine.Found:
		if about := r.Finding.About; !slices.Contains(b.Findings[about], r.Finding) {
			b.Findings[about] = append(b.Findings[about], r.Finding)
		}
	case engine.Visited:
		b.visited(r)
	case engine.Trouble:
		b.Troubles = append(b.Troubles, r.Err)
		if r.Key == functions.Everything() {
			b.Failures[r.Key] = r.Err // The sweep has failed, unless a retry finishes it.
		}
	case engine.Swept:
		delete(b.Failures, functions.Everything())
	case engine.Conflicted:
	}
}

func (b *Batch) visited(r engine.Record) {
	delete(b.Waits, r.Key)
	delete(b.Failures, r.Key)
	if r.Err != nil {
		b.Failures[r.Key] = r.Err
	} else if r.Wait != nil {
		b.Waits[r.Key] = r.Wait.For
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
