package cases

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/internal/pod/source"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

// maxReported failures end the exploration of a case.
const maxReported = 3

// Exploration says which fault schedules to run.
type Exploration struct {
	// Seed orders interleaved replicas, and picks the sample.
	Seed int
	// Sample is how many schedules to run, or 0 for all.
	Sample int
	// Only keeps the schedules that equal it, or are of this kind.
	Only string
}

// Explore runs the case under each single fault, and returns how many schedules it ran.
//
// A fault strikes in one step. After that step and an undisturbed sweep, the cluster must be as
// it is after the same step and sweep without the fault, and one more sweep must change nothing.
// A function keeps nothing else, so from there the rest of the case would run as it does cleanly.
func (c *Case) Explore(ctx context.Context, backend Backend, options Exploration) (schedules int, _ error) {
	x := &explorer{Case: c, backend: backend, references: map[fault]*reference{}}
	faults, err := x.learn(ctx, options.Seed)
	if err != nil {
		return 0, err
	}
	faults = slices.DeleteFunc(faults, func(f fault) bool {
		return options.Only != "" && options.Only != f.String() && options.Only != string(f.kind)
	})
	if options.Sample > 0 && options.Sample < len(faults) {
		seeded(options.Seed+len(c.text)).Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
		faults = faults[:options.Sample]
	}
	var failures []error
	for _, f := range faults {
		ran, err := x.try(ctx, f)
		if ran {
			schedules++
		}
		if err != nil {
			failures = append(failures, c.steps[f.step-1].document.Errorf("under --fault %s --seed %d: %w", f, options.Seed, err))
		}
		if len(failures) == maxReported || ctx.Err() != nil {
			break
		}
	}
	return schedules, errors.Join(append(failures, ctx.Err())...)
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) } //nolint:gosec // It must repeat.

type explorer struct {
	*Case
	backend Backend
	// snapshots are the world before each step, if it is in memory.
	snapshots  []*world
	references map[fault]*reference
}

// reference is the outcome that a schedule is held to.
type reference struct {
	state string
	err   error
}

func (x *explorer) learn(ctx context.Context, seed int) (faults []fault, _ error) {
	w, err := x.newWorld(ctx, x.backend)
	if err != nil {
		return nil, err
	}
	for i, s := range x.steps {
		if _, inMemory := w.stage.(memoryStage); inMemory {
			x.snapshots = append(x.snapshots, w.clone())
		}
		clean := w.replicas[0]
		clean.requests, clean.turns = nil, 0
		if err := w.play(ctx, s); err != nil {
			return nil, err
		}
		faults = append(faults, faultsOf(i+1, clean, i == len(x.steps)-1, seed)...)
	}
	return faults, nil
}

func (w *world) clone() *world {
	clone := &world{Case: w.Case, races: slices.Clone(w.races)}
	clone.elapsed.Store(w.elapsed.Load())
	original, _ := w.stage.(memoryStage)
	clone.stage = memoryStage{original.Clone(clone.now), original.rights}
	for _, refusal := range w.refusals {
		clone.refusals = append(clone.refusals, new(*refusal))
	}
	clone.transcript.waits = maps.Clone(w.transcript.waits)
	clone.addReplica().wakes = slices.Clone(w.replicas[0].wakes)
	return clone
}

// before returns a world of its own, as it is before a step.
func (x *explorer) before(ctx context.Context, step int) (*world, error) {
	if x.snapshots != nil {
		return x.snapshots[step-1].clone(), nil
	}
	w, err := x.newWorld(ctx, x.backend)
	for i := 0; err == nil && i < step-1; i++ {
		err = w.play(ctx, x.steps[i])
	}
	if err == nil {
		w.replicas[0].requests, w.replicas[0].turns = nil, 0
	}
	return w, err
}

func (x *explorer) try(ctx context.Context, f fault) (ran bool, _ error) {
	want := x.reference(ctx, f)
	if want.err != nil && (f.kind == remake || f.kind == freezeToEnd) {
		return false, nil // The case itself cannot go that way, with or without the fault.
	}
	if want.err != nil {
		return true, fmt.Errorf("even without the fault, after a sweep: %w", want.err)
	}
	w, err := x.before(ctx, f.step)
	if err != nil {
		return true, err
	}
	got, err := w.outcome(ctx, f)
	last := x.steps[f.step-1]
	if f.kind == freezeToEnd {
		last = x.steps[len(x.steps)-1]
	}
	if err == nil && got != want.state && (last.allowed == nil || w.holds(ctx, last.allowed, nil) != nil) {
		err = fmt.Errorf("the cluster ends up otherwise:\n%s", strings.TrimRight(udiff.Unified("clean", "disturbed", want.state, got), "\n"))
	}
	if err != nil {
		return true, fmt.Errorf("%w\nwhat happened:\n%s", err, strings.TrimRight(terminal.Indent("  ", w.transcript.text.String()), "\n"))
	}
	return true, nil
}

// reference runs the schedule's harmless twin: at 0, a fault never strikes.
func (x *explorer) reference(ctx context.Context, f fault) *reference {
	twin := fault{step: f.step}
	if f.kind == remake || f.kind == freezeToEnd {
		twin.kind = f.kind
	}
	if x.references[twin] == nil {
		result := &reference{}
		w, err := x.before(ctx, f.step)
		if result.err = err; err == nil {
			result.state, result.err = w.outcome(ctx, twin)
		}
		x.references[twin] = result
	}
	return x.references[twin]
}

// outcome plays a step under a fault, recovers, and returns the state of the cluster.
func (w *world) outcome(ctx context.Context, f fault) (string, error) {
	if err := w.begin(ctx, w.steps[f.step-1]); err != nil {
		return "", err
	}
	w.transcript.brief = true
	if err := w.disturb(ctx, f); err != nil {
		return "", err
	}
	if err := w.recover(ctx); err != nil {
		return "", err
	}
	changes := w.transcript.changes
	if err := w.sweep(ctx); err != nil {
		return "", err
	}
	if w.transcript.changes > changes {
		return "", errors.New("one more sweep still changed something")
	}
	return w.state(ctx)
}

// recover is the undisturbed sweep. Counted refusals are passing faults too, so they end here.
func (w *world) recover(ctx context.Context) error {
	w.replicas[0].fault = fault{}
	w.refusals = slices.DeleteFunc(w.refusals, func(r *armedRefusal) bool { return r.Refuse.Times > 0 })
	return w.sweep(ctx)
}

func (w *world) sweep(ctx context.Context) error {
	r := w.replicas[0]
	r.inbox = append(r.inbox, events.Ping(source.Name))
	return r.settle(ctx)
}
