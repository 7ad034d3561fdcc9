package cases

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/clusterfn/clusterfn/internal/control/dispatch"
)

// maxReported is how many failures end the exploration of a case.
const maxReported = 3

// Exploration says which fault schedules to run.
type Exploration struct {
	// Seed orders interleaved replicas, and picks the samples.
	Seed int
	// Sample is how many of the single-fault schedules to run, or 0 for all.
	Sample int
	// Draw picks another Sample of the same schedules.
	Draw int
	// Pairs is how many schedules with two faults to run besides.
	Pairs int
	// Only is one schedule as a failure prints it, or a kind of fault. It leaves out all others.
	Only string
}

// Explore runs the case under faults, and returns how many schedules it ran.
//
// A fault hits one step. After that step and an undisturbed sweep, the cluster must be the same as
// after that step and sweep without the fault, and one more sweep must change nothing. A function
// has no state outside the cluster, so the later steps need not be run again.
func (c *Case) Explore(ctx context.Context, backend Backend, options Exploration) (count int, _ error) {
	x := &explorer{Case: c, backend: backend, references: map[schedule]*reference{}}
	singles, err := x.learn(ctx, options.Seed)
	if err != nil {
		return 0, err
	}
	var failures []error
	for _, s := range x.choose(ctx, singles, options) {
		ran, err := x.try(ctx, s)
		if ran {
			count++
		}
		if err != nil {
			failures = append(failures, c.steps[s.step-1].document.Errorf("under --fault %s --seed %d: %w", s, options.Seed, err))
		}
		if len(failures) == maxReported || ctx.Err() != nil {
			break
		}
	}
	return count, errors.Join(append(failures, ctx.Err())...)
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) } //nolint:gosec // A run must be repeatable.

type explorer struct {
	*Case
	backend Backend
	// snapshots are the world before each step, if it is in memory.
	snapshots  []*world
	references map[schedule]*reference
}

// learn runs the case cleanly, and returns every single-fault schedule.
func (x *explorer) learn(ctx context.Context, seed int) (singles []schedule, _ error) {
	w, err := x.newWorld(ctx, x.backend)
	if err != nil {
		return nil, err
	}
	for i, s := range x.steps {
		if _, inMemory := w.stage.(memoryStage); inMemory {
			x.snapshots = append(x.snapshots, w.clone())
		}
		r := w.replicas[0]
		clean := cleanStep{
			number: i + 1, isLast: i == len(x.steps)-1, waiting: len(r.parked()) > 0,
			watching: slices.ContainsFunc(r.parked(), func(p dispatch.Parked) bool { return p.Wait != nil && len(p.Wait.Watch) > 0 }),
		}
		r.traffic = traffic{}
		if err := w.play(ctx, s); err != nil {
			return nil, err
		}
		clean.traffic = r.traffic
		clean.waiting = clean.waiting || len(r.parked()) > 0
		singles = append(singles, clean.schedules(seed)...)
	}
	return singles, nil
}

// choose returns the schedules that the options ask for.
func (x *explorer) choose(ctx context.Context, singles []schedule, options Exploration) []schedule {
	if pair, found := findPair(singles, options.Only); found {
		return []schedule{pair}
	}
	singles = slices.DeleteFunc(singles, func(s schedule) bool {
		return options.Only != "" && options.Only != s.String() && options.Only != string(s.kind)
	})
	pairs := x.samplePairs(ctx, singles, options.Pairs, seeded(options.Seed+len(x.text)))
	if options.Sample > 0 && options.Sample < len(singles) {
		seeded(options.Seed+options.Draw+len(x.text)).Shuffle(len(singles), func(i, j int) { singles[i], singles[j] = singles[j], singles[i] })
		singles = singles[:options.Sample]
	}
	return append(singles, pairs...)
}

func (w *world) clone() *world {
	clone := &world{Case: w.Case, races: slices.Clone(w.races), removals: w.removals.clone()}
	clone.elapsed.Store(w.elapsed.Load())
	original, _ := w.stage.(memoryStage)
	clone.stage = memoryStage{original.Clone(clone.now), original.rights}
	for _, refusal := range w.refusals {
		clone.refusals = append(clone.refusals, new(*refusal))
	}
	clone.transcript.waits = maps.Clone(w.transcript.waits)
	clone.addReplica(w.replicas[0])
	return clone
}

// before returns a new world, as it is before a step.
func (x *explorer) before(ctx context.Context, step int) (*world, error) {
	if x.snapshots != nil {
		return x.snapshots[step-1].clone(), nil
	}
	w, err := x.newWorld(ctx, x.backend)
	for i := 0; err == nil && i < step-1; i++ {
		err = w.play(ctx, x.steps[i])
	}
	if err == nil {
		w.replicas[0].traffic = traffic{}
	}
	return w, err
}
