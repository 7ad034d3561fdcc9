package approval

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/text/timeless"
)

// Standing counts a plan's objects by what a run would do with them.
type Standing struct{ ToChange, Done, Skipped int }

// Standing also returns the objects that will be skipped, with the reason.
func (a *Approval) Standing() (standing Standing, skipped map[functions.Ref]string) {
	skipped = map[functions.Ref]string{}
	for target := range a.entries {
		if why := a.skips(target); why != "" {
			skipped[target] = why
		} else if a.done[target] {
			standing.Done++
		} else {
			standing.ToChange++
		}
	}
	standing.Skipped = len(skipped)
	return standing, skipped
}

func (a *Approval) skips(target functions.Ref) string {
	why := a.barred[target]
	for _, key := range a.fresh.MadeFor[target] {
		if why == "" && a.barred[key] != "" {
			why = "it belongs to the work on " + key.String() + ", which is skipped"
		}
	}
	return why
}

// Removals returns those that the plan shows and a run would make.
func (a *Approval) Removals() []state.ObjectID {
	return a.fresh.IDs(slices.DeleteFunc(batch.Sorted(a.fresh.Removals), func(target functions.Ref) bool {
		_, planned := a.entries[target]
		return !planned || a.skips(target) != ""
	}))
}

// Run makes the approved changes, and returns how many of the plan's objects it left undone.
func (a *Approval) Run(ctx context.Context, run *batch.Batch) (undone int, _ error) {
	_, skipped := a.Standing()
	var keys []functions.Ref
	for _, key := range batch.Sorted(a.keys) {
		if why := a.barred[key]; why != "" {
			run.Withheld[key] = why
		} else {
			keys = append(keys, key)
		}
	}
	for target := range a.entries {
		if why := skipped[target]; why != "" {
			run.Withheld[target] = why
		} else {
			run.Expected[target] = true
		}
	}
	run.Limit = a.limit
	err := run.Visit(ctx, keys)

	for target := range a.entries {
		switch {
		case a.done[target] && run.Changes[target] == nil:
			run.Visited[target], run.Idle[target] = true, functions.Idle{Reason: "done already"}
		case err == nil && run.Changes[target] == nil && run.Failures[target] == nil:
			run.Withheld[target] = cmp.Or(run.Withheld[target], notReached)
		}
	}
	for _, key := range keys {
		if wait, waited := a.fresh.Waits[key]; waited && run.Withheld[key] != "" && a.madeAll(run, key) {
			// What was withheld comes after the wait, so no plan could have shown it.
			run.Waits[key] = "a new plan, since this one ends at the wait for " + wait
			for _, ref := range append([]functions.Ref{key}, a.keys[key]...) {
				delete(run.Withheld, ref)
			}
		}
	}
	for ref := range run.Withheld {
		if _, planned := a.entries[ref]; planned || a.keys[ref] != nil {
			undone++
		}
	}
	return undone, err
}

// madeAll reports whether a run has made every step that was simulated for a key. Where a budget refused an eviction,
// the key's own object is left out: its steps record that refusal, which the run never met.
func (a *Approval) madeAll(run *batch.Batch, key functions.Ref) bool {
	for _, target := range a.keys[key] {
		if a.skips(target) != "" {
			return false
		}
		if target == key && a.metBudget[key] {
			continue
		}
		for _, step := range a.fresh.Changes[target] {
			if !slices.ContainsFunc(run.Changes[target], func(made functions.Change) bool { return sameOutline(step, made) }) {
				return false
			}
		}
	}
	return true
}

// limit checks each change as it is about to be sent, since the cluster can change after Check.
func (a *Approval) limit(key functions.Ref, change functions.Change, begun bool) string {
	if why := cmp.Or(a.barred[change.Target], a.barred[key]); why != "" {
		return why
	}
	steps := a.steps[change.Target]
	if steps == nil {
		return notPlanned
	}
	if change.Verb == functions.VerbEvict && a.fresh.Changes[change.Target] == nil {
		// A budget refused this one in the simulation, so the plan does not show it.
		a.metBudget[key] = true
		return notPlanned
	}
	moved := between(a.checked, span{a.checked.from, time.Now()})
	hasSecret := a.exact && a.entries[change.Target].Sources != nil
	matches := func(step functions.Change) bool {
		if begun && !kube.IsRemoval(change.Verb) && !hasSecret {
			return sameOutline(step, change)
		}
		return step.Verb == change.Verb && step.UID == change.UID && moved.sameText(step.Summary, change.Summary) && moved.sameText(string(step.Body), string(change.Body))
	}
	if !slices.ContainsFunc(steps, matches) {
		return differs
	}
	return ""
}

// sameOutline compares two changes to one target without what only the real cluster can tell: new UIDs and
// addresses, and the progress in a status.
func sameOutline(a, b functions.Change) bool {
	return a.Verb == b.Verb && (a.Verb == functions.VerbPatchStatus || timeless.Text(a.Summary) == timeless.Text(b.Summary))
}
