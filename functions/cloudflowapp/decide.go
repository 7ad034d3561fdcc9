package cloudflowapp

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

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
	app, err := functions.Subject[application](ctx, view)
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
		return d.planStatus(), nil
	}

	// A child's guard says nothing of the spec. Were that stale, a new streamlet would look surplus.
	live, err := functions.Get[application](ctx, view, key)
	if !active(live) {
		return functions.Plan{}, err
	}
	if live.UID != app.UID || live.Generation != app.Generation {
		return functions.Plan{Then: []functions.Ref{key}}, nil
	}
	return functions.Plan{Changes: d.changes, Then: d.then}, nil
}

// do plans a change, and reports whether there was one to plan.
func (d *decision) do(change functions.Change) bool {
	if changesNothing(change) {
		return false
	}
	if d.view.Outcome(change.Verb, change.Target).Refusal != nil {
		d.problem("ChildRefused", "The API server refused to %s %s %s; this application's Warning Events say why", change.Verb, change.Target.Kind.Name, change.Target.Name)
		return false
	}
	d.changes = append(d.changes, change.Independently())
	return true
}

func changesNothing(change functions.Change) bool { return string(change.Body) == "{}" }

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

func isApplication(owner metav1.OwnerReference) bool {
	return owner.Kind == applications.Name && schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).Group == applications.Group()
}

// childMeta is the metadata of a child that goes when the application does.
func (d *decision) childMeta(name string, labels map[string]string) metav1.ObjectMeta {
	owner := metav1.NewControllerRef(d.app, schema.FromAPIVersionAndKind(applications.APIVersion, applications.Name))
	return metav1.ObjectMeta{Namespace: d.app.Namespace, Name: name, Labels: labels, OwnerReferences: []metav1.OwnerReference{*owner}}
}

// mayChange reports whether an object that has a child's name is this application's to change.
func (d *decision) mayChange(kind functions.Kind, child metav1.Object) bool {
	switch owner := metav1.GetControllerOf(child); {
	case child.GetDeletionTimestamp() != nil, owner != nil && isApplication(*owner) && owner.Name == d.app.Name && owner.UID != d.app.UID:
		d.await("the earlier %s %s to go", kind.Name, child.GetName())
	case owner == nil || owner.UID != d.app.UID:
		d.notOurs(kind, child)
	default:
		return true
	}
	return false
}

func (d *decision) notOurs(kind functions.Kind, child metav1.Object) {
	holder := "no application"
	if owner := metav1.GetControllerOf(child); owner != nil {
		holder = owner.Kind + " " + owner.Name
	}
	d.problem("ChildNotOurs", "%s %s belongs to %s, so it is left as it is; delete it, or rename what needs that name", kind.Name, child.GetName(), holder)
}

// claimants maps each child's name to the streamlets that would have it.
type claimants map[string][]string

// sole reports whether one streamlet alone would have the name.
func (d *decision) sole(kind functions.Kind, name string, wanted claimants) bool {
	if streamlets := wanted[name]; len(streamlets) > 1 {
		d.problem("NameCollision", "Streamlets %s and %s would share %s %s; rename one", streamlets[0], streamlets[1], kind.Name, name)
		return false
	}
	return true
}

// prune deletes the application's children that the spec no longer asks for.
func prune[T any, P pointerTo[T]](d *decision, kind functions.Kind, live map[string]*T, wanted claimants) {
	for _, name := range sortedKeys(live) {
		if child := P(live[name]); wanted[name] == nil && child.GetDeletionTimestamp() == nil && metav1.IsControlledBy(child, d.app) {
			d.do(functions.Delete(kind, child, fmt.Sprintf("remove %s %s, which is no longer in the spec", kind.Name, name)).Announced("Removed"))
		}
	}
}
