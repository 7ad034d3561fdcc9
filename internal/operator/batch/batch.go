// Package batch runs the engine to the end in one process, with no Knative to carry its wakes.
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
	// maxRetries gives up on a passing fault sooner than a server would: someone is waiting.
	maxRetries = 4
)

// Batch is one run.
type Batch struct {
	*engine.Engine
	// Patience is how long the run follows waits, which needs a Watcher. Other work is always finished.
	Patience time.Duration
	// Progress, if set, is told how many keys have been visited.
	Progress func(visited int)

	post  func(engine.Wake, *functions.Wait)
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
	// Visited, Waits and Failures are by key, as of its last pass.
	Visited  map[functions.Ref]bool
	Waits    map[functions.Ref]string
	Failures map[functions.Ref]error
	// Troubles hindered the host, but no key.
	Troubles []error
}

// New returns a batch that writes, whatever the function's mode, and leaves no summary.
func New(function *loaded.Function, options engine.Options) *Batch {
	b := &Batch{Result: Result{
		Changes: map[functions.Ref][]functions.Change{}, Findings: map[functions.Ref][]functions.Finding{},
		Visited: map[functions.Ref]bool{}, Waits: map[functions.Ref]string{}, Failures: map[functions.Ref]error{},
	}}
	writing := *function
	writing.Mode = loaded.Apply
	options.NoSummary, options.Observe = true, b.observe
	options.Post = func(wake engine.Wake, wait *functions.Wait) { b.post(wake, wait) }
	b.Engine = engine.New(&writing, options)
	return b
}

// Run calls start, and then runs wakes until none is left or ctx ends.
func (b *Batch) Run(ctx context.Context, start func() error) error {
	var running sync.WaitGroup
	room, deadline := make(chan struct{}, maxWakes), time.Now().Add(b.Patience)
	b.post = func(wake engine.Wake, wait *functions.Wait) {
		if ctx.Err() != nil || wait != nil && !time.Now().Before(deadline) {
			return
		}
		if wake.Retries > maxRetries {
			b.giveUp(wake)
			return
		}
		running.Go(func() {
			select {
			case <-time.After(time.Until(wake.NotBefore)):
			case <-ctx.Done():
				return
			}
			room <- struct{}{}
			defer func() { <-room }()
			wakeCtx := ctx
			if wait != nil {
				var cancel context.CancelFunc
				wakeCtx, cancel = context.WithDeadline(ctx, deadline)
				defer cancel()
			}
			_ = b.Wake(wakeCtx, wake) // Only a forged wake can be refused.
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

// giveUp notes a sweep that could not go on. A key's failure is known from its last pass.
func (b *Batch) giveUp(wake engine.Wake) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if wake.Sweep != nil && len(b.Troubles) > 0 {
		b.Failures[functions.Everything()] = b.Troubles[len(b.Troubles)-1]
	}
}

func (b *Batch) observe(_ context.Context, r engine.Record) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch r.Type {
	case engine.Changed:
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
	case engine.Conflicted, engine.Swept:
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
