package cloudflowapp

import (
	"context"
	"fmt"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
)

// decision collects what one application needs. A problem with one streamlet stops no other.
type decision struct {
	settings
	observed
	view functions.View
	app  *application

	changes  []functions.Change
	then     []functions.Ref
	problems []functions.Finding
	// awaited completes "waiting for".
	awaited []string
	// untried holds the ids of the topics that have yet to get their first attempt.
	untried map[string]bool
}

func (s settings) decideApplication(ctx context.Context, view functions.View, key functions.Ref) (functions.Plan, error) {
	object, err := view.Subject(ctx)
	if err != nil {
		return functions.Plan{}, err
	}
	app, refused, err := readApplication(object)
	if refused != nil {
		return refused.hold(), nil
	}
	if !active(app) {
		return functions.Plan{}, err
	}
	d := &decision{settings: s, view: view, app: app, untried: map[string]bool{}}
	if d.observed, err = observe(ctx, view, app); err != nil {
		return functions.Plan{}, err
	}
	d.planAccess()
	if err := d.planTopics(ctx); err != nil {
		return functions.Plan{}, err
	}
	d.planServices()
	d.planWorkloads()
	// The status comes last, so that it can tell of a refusal, and does not flap before one.
	if len(d.changes) == 0 {
		if err := d.explainStalls(ctx); err != nil {
			return functions.Plan{}, err
		}
		return d.planStatus(), nil
	}

	// A child's guard says nothing of the spec. Were that stale, a new streamlet would look surplus.
	if same, err := functions.Unchanged(ctx, view, applications, app); !same {
		return functions.Plan{Then: []functions.Ref{key}}, err
	}
	return functions.Plan{Changes: d.changes, Then: d.then}, nil
}

// do plans a change, and reports whether there was one to plan.
func (d *decision) do(change functions.Change) bool {
	if change.Empty() {
		return false
	}
	if d.view.Outcome(change.Verb, change.Target).Refusal != nil {
		d.problem("ChildRefused", "The API server refused to %s %s %s; this application's Warning Events say why", change.Verb, change.Target.Kind.Name, change.Target.Name)
		return false
	}
	d.changes = append(d.changes, change.Independently())
	return true
}

// made reports whether this pass has made such a change already.
func (d *decision) made(verb functions.Verb, target functions.Ref) bool {
	outcome := d.view.Outcome(verb, target)
	return outcome.Tried && outcome.Refusal == nil
}

func (d *decision) problem(reason, format string, args ...any) {
	if finding := functions.Warn(reason, format, args...); !slices.Contains(d.problems, finding) {
		d.problems = append(d.problems, finding)
	}
}

func (d *decision) await(format string, args ...any) {
	if what := fmt.Sprintf(format, args...); !slices.Contains(d.awaited, what) {
		d.awaited = append(d.awaited, what)
	}
}
