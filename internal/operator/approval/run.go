package approval

import (
	"cmp"
	"context"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/operator/batch"
	"github.com/clusterfn/clusterfn/internal/operator/preview"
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
	for ref := range run.Withheld {
		if _, planned := a.entries[ref]; planned || a.keys[ref] != nil {
			undone++
		}
	}
	return undone, err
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
	matches := func(step functions.Change) bool {
		sameSummary := preview.Timeless(step.Summary) == preview.Timeless(change.Summary)
		if begun && change.Verb != functions.VerbEvict && change.Verb != functions.VerbDelete {
			// Later steps hold what only the real cluster can tell: new UIDs and addresses, and the progress in a status.
			return step.Verb == change.Verb && (sameSummary || change.Verb == functions.VerbPatchStatus)
		}
		return step.Verb == change.Verb && sameSummary && step.UID == change.UID && preview.Timeless(string(step.Body)) == preview.Timeless(string(change.Body))
	}
	if !slices.ContainsFunc(steps, matches) {
		return differs
	}
	return ""
}
