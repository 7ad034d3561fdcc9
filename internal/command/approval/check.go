package approval

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/command/preview"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/text/timeless"
)

// Why a change is not made.
const (
	differs       = "its change would now differ from the plan"
	sourceDiffers = "a Secret that its change comes from, or another input of a concealed value, is not as it was for the plan"
	notPlanned    = "it is not in the plan"
	notReached    = "the work did not get as far as its change"
)

// Approval is a saved plan, compared with what the function would do now.
type Approval struct {
	file *File
	// checked is when the plan was decided again.
	checked span
	// exact says that the function's later writes for a key can be compared in full, as its first are.
	exact   bool
	entries map[functions.Ref]Entry
	// keys are those that the entries are for.
	keys  map[functions.Ref][]functions.Ref
	fresh *preview.Preview
	// steps are all that the fresh preview sent, by target.
	steps map[functions.Ref][]functions.Change
	// barred says why a key may change nothing, or why a target may not be changed.
	barred map[functions.Ref]string
	// done are the entries whose result the cluster has already.
	done map[functions.Ref]bool
	// metBudget are the keys for which the run has withheld an eviction that a budget refused in the simulation.
	metBudget map[functions.Ref]bool
}

// Check previews the plan's keys again. If any change for a key differs, all of that key's work is barred,
// so that none is left half done.
func Check(ctx context.Context, file *File, f *loaded.Function, cluster kube.Client) (_ *Approval, err error) {
	a := &Approval{
		file: file, exact: yamlfn.IsYAML(f.Function),
		entries: map[functions.Ref]Entry{}, keys: map[functions.Ref][]functions.Ref{}, metBudget: map[functions.Ref]bool{},
		steps: map[functions.Ref][]functions.Change{}, barred: map[functions.Ref]string{}, done: map[functions.Ref]bool{},
	}
	for i, entry := range file.Changes {
		if err := a.add(f, entry); err != nil {
			return nil, fmt.Errorf("change %d of the plan: %w", i+1, err)
		}
	}
	if a.fresh, err = preview.New(f, cluster); err != nil {
		return nil, err
	}
	if err := a.reserveEvictions(ctx, f.Parallelism); err != nil {
		return nil, fmt.Errorf("cannot read the pods to evict, so nothing was changed: %w", err)
	}
	a.fresh.NoteSources()
	a.fresh.Limit = func(_ functions.Ref, change functions.Change, _ bool) string {
		a.steps[change.Target] = append(a.steps[change.Target], change)
		return ""
	}
	if err := a.fresh.Visit(ctx, batch.Sorted(a.keys)); err != nil {
		return nil, err
	}
	for _, key := range batch.Sorted(a.fresh.Failures) {
		if err := a.fresh.Failures[key]; kube.Transient(err) || kube.Code(err) == http.StatusForbidden {
			return nil, fmt.Errorf("cannot decide %s again, so nothing was changed: %w", key, err)
		}
	}
	a.checked = span{a.fresh.Began, time.Now()}
	a.barDiffering()
	return a, a.judgeUnchanged(ctx, f.Parallelism)
}

func (a *Approval) add(f *loaded.Function, entry Entry) error {
	target := functions.Kind{Name: entry.Object.Kind}.Ref("", entry.Object.Name) // An outside effect has no API.
	var err error
	if entry.Object.APIVersion != "" {
		if target, err = resolve(f, entry.Object); err != nil {
			return err
		}
	}
	if _, repeated := a.entries[target]; repeated || len(entry.For) == 0 {
		return fmt.Errorf("%s must be there once, and be for at least one key", target)
	}
	a.entries[target] = entry
	for _, named := range entry.For {
		key, err := resolve(f, named)
		if err != nil {
			return err
		}
		a.keys[key] = append(a.keys[key], target)
	}
	return nil
}

func resolve(f *loaded.Function, key events.Key) (functions.Ref, error) {
	for _, kind := range f.Kinds() {
		if ref, ours, err := key.As(kind); kind.APIVersion == key.APIVersion && (ours || err != nil) {
			return ref, err
		}
	}
	return functions.Ref{}, fmt.Errorf("%s does not work on a %s of %s", f.Name, key.Kind, key.APIVersion)
}

// reserveEvictions makes a budget that allows only some evictions choose the same ones as it did for the plan.
func (a *Approval) reserveEvictions(ctx context.Context, parallelism int) error {
	var reading errgroup.Group
	reading.SetLimit(parallelism)
	for target, entry := range a.entries {
		if slices.ContainsFunc(entry.Steps, func(step batch.Change) bool { return step.Verb == functions.VerbEvict }) {
			reading.Go(func() error { return a.fresh.ReserveEviction(ctx, target) })
		}
	}
	return reading.Wait()
}

func (a *Approval) barDiffering() {
	for _, target := range batch.Sorted(a.fresh.Changes) {
		entry, planned := a.entries[target]
		switch {
		case !planned:
			a.bar(target, notPlanned, a.fresh.MadeFor[target])
		case entry.UID != a.fresh.UID(target), !a.asReviewed(target, entry):
			a.bar(target, differs, a.fresh.MadeFor[target])
		case entry.Sources != nil && !slices.Equal(entry.Sources, a.fresh.Sources(target)):
			a.bar(target, sourceDiffers, a.fresh.MadeFor[target])
		}
	}
}

// sincePlan is how far the clock's times have moved since the plan was made.
func (a *Approval) sincePlan() drift { return between(span{a.file.Began, a.file.Made}, a.checked) }

// asReviewed reports whether an object would get the edits that the plan shows.
func (a *Approval) asReviewed(target functions.Ref, entry Entry) bool {
	fresh := a.fresh.TrueEdits(target)
	switch {
	case !sameFields(entry.Edits, fresh):
		return a.fresh.GivesNoticeFor(target, entry.Edits)
	case !a.file.HasSources():
		return true
	}
	// A deletion has no edits to hold its time, but its summary may.
	for _, step := range entry.Steps {
		for _, change := range a.fresh.Changes[target] {
			if kube.IsRemoval(change.Verb) && timeless.Text(step.Summary) == timeless.Text(change.Summary) && !a.sincePlan().sameText(step.Summary, change.Summary) {
				return false
			}
		}
	}
	return sameTimes(entry.Edits, fresh, a.sincePlan(), a.checked)
}

// shows reports whether an object, as it is in the cluster, has had an entry's edits already.
func (a *Approval) shows(ctx context.Context, target functions.Ref, entry Entry) (bool, error) {
	fields, err := a.fresh.TrueFields(ctx, target)
	if deletes := slices.Contains(entry.Edits, preview.Gone); deletes || fields == nil {
		return deletes && fields == nil, err
	}
	// An earlier run may have been at any time since.
	return madeAlready(entry.Edits, fields, drift{-slack, a.sincePlan().most}), err
}

// bar rules out a target and the keys that change it. A target that has work of its own, as a request in a
// queue does, takes no other key with it.
func (a *Approval) bar(target functions.Ref, why string, keys []functions.Ref) {
	a.barred[target] = why
	if a.keys[target] != nil || a.fresh.Worked[target] && a.fresh.UID(target) != "" {
		return
	}
	for _, key := range keys {
		if a.barred[key] == "" {
			a.barred[key] = differs
		}
	}
}

// judgeUnchanged sorts the entries that would no longer be changed into those that are done, as after an
// interrupted run, and those that something else has overtaken.
func (a *Approval) judgeUnchanged(ctx context.Context, parallelism int) error {
	var reading errgroup.Group
	var mutex sync.Mutex
	reading.SetLimit(parallelism)
	for target, entry := range a.entries {
		if a.fresh.Changes[target] != nil {
			continue
		}
		reading.Go(func() (err error) {
			done := target.Kind.APIVersion == ""
			if !done {
				done, err = a.shows(ctx, target, entry)
			}
			mutex.Lock()
			defer mutex.Unlock()
			a.done[target] = done
			return err
		})
	}
	err := reading.Wait()
	for key, targets := range a.keys {
		for _, target := range targets {
			if a.fresh.Changes[target] == nil && !a.done[target] {
				a.bar(target, differs, []functions.Ref{key})
			}
		}
	}
	return err
}
