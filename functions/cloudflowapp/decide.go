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

	children []functions.Child
	changes  []functions.Change
	then     []functions.Ref
	problems []functions.Finding
	// awaited completes "waiting for".
	awaited []string
	// untried holds the ids of the topics that have yet to get their first attempt.
	untried map[string]bool
}

func (s settings) decideApplication(ctx context.Context, view functions.View, _ functions.Ref) (functions.Plan, error) {
	object, err := view.Subject(ctx)
	if err != nil {
		return functions.Plan{}, err
	}
	app, refused, err := readApplication(object)
	if refused != nil {
		return refused.hold(), nil
	}
	switch {
	case app == nil:
		return functions.Plan{}, err
	case app.DeletionTimestamp != nil:
		return functions.Skip("being deleted", ""), nil
	case !active(app):
		return functions.Skip("lacks the label "+managedByLabel+"="+manager, ""), nil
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
	plan := functions.Keep(d.children...).Otherwise("deployed as specified")
	plan.Changes, plan.Then = d.changes, d.then
	// The status comes last, so that it can report a refused write, and does not flap while writes are under way.
	plan.Children.Afterwards = func(obstacles []functions.Obstacle) (functions.Plan, error) {
		d.explainObstacles(obstacles)
		err := d.explainStalls(ctx)
		return d.planStatus(), err
	}
	return plan, nil
}

// do plans a change. It reports false if the change is empty, or was refused earlier in this pass.
func (d *decision) do(change functions.Change) bool {
	if change.Empty() {
		return false
	}
	if d.view.Outcome(change.Verb, change.Target).Refusal != nil {
		d.refused(change.Verb, change.Target)
		return false
	}
	d.changes = append(d.changes, change.Independently())
	return true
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
