package expandtemplate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// patience is how long an old child may stand in the way before that is worth a warning.
const patience = 5 * time.Minute

// decide is for rules that share an owner kind.
func (all rules) decide(ctx context.Context, view functions.View, key functions.Ref) (functions.Plan, error) {
	open := all.where(func(r *rule) bool {
		return !view.Outcome(functions.VerbCreate, r.child.Ref(key.Namespace, key.Name)).Tried
	})
	if len(open) == 0 {
		return functions.Plan{}, nil
	}
	raw, err := view.Subject(ctx)
	if err != nil {
		return functions.Plan{}, err
	}
	owner, err := parse(raw)
	if owner == nil {
		return functions.Plan{}, err
	}
	var whole functions.Plan
	for _, r := range open {
		plan, err := all.decideFor(ctx, view, r, owner)
		if err != nil {
			return functions.Plan{}, err
		}
		whole.Changes = append(whole.Changes, plan.Changes...)
		whole.Findings = append(whole.Findings, plan.Findings...)
		if whole.Wait == nil {
			whole.Wait = plan.Wait
		} else if plan.Wait != nil {
			whole.Wait.Watch = append(whole.Wait.Watch, plan.Wait.Watch...)
		}
	}
	return whole, nil
}

// decideFor finds what one rule does for an owner, which may be a few seconds old.
func (all rules) decideFor(ctx context.Context, view functions.View, r *rule, seen *object) (functions.Plan, error) {
	if !all.concerns(r, seen) {
		return functions.Plan{}, nil
	}
	child, err := get(ctx, view, r.childRef(seen))
	if err != nil || belongs(child, seen) {
		return functions.Plan{}, err
	}
	// Nothing guards a create but its name: the API server would take a child of a dying owner.
	owner, err := get(ctx, view, r.owner.Ref(seen.GetNamespace(), seen.GetName()))
	if owner == nil || !all.concerns(r, owner) || belongs(child, owner) {
		return functions.Plan{}, err
	}
	if plan, err := r.awaitCluster(ctx, view, owner); plan != nil || err != nil {
		return *cmp.Or(plan, &functions.Plan{}), err
	}
	if plan := all.refuseReference(r, owner); plan != nil {
		return *plan, nil
	}
	if child != nil {
		return r.explainOccupant(child, owner, view.Now()), nil
	}
	return r.expand(ctx, view, owner)
}

// alternatives are the rules that read the same reference as r, r included.
func (all rules) alternatives(r *rule) rules {
	return all.where(func(other *rule) bool { return other.owner == r.owner && slices.Equal(other.reference, r.reference) })
}

// concerns reports whether it falls to r to answer the owner's reference. A reference that fits
// none of the alternatives falls to the first, which refuses it.
func (all rules) concerns(r *rule, owner *object) bool {
	if owner.GetDeletionTimestamp() != nil || !r.refers(owner) {
		return false
	}
	alternatives, named := all.alternatives(r), r.referenceIn(owner)
	fitting := slices.IndexFunc(alternatives, func(other *rule) bool { return groupKind(other.template) == named.GroupKind })
	return alternatives[max(fitting, 0)] == r
}

// awaitCluster returns a plan unless the owner is free of pauses. It comes before every warning,
// since a cluster that is being moved is paused and incomplete.
func (r *rule) awaitCluster(ctx context.Context, view functions.View, owner *object) (*functions.Plan, error) {
	if _, paused := owner.GetAnnotations()[pausedAnnotation]; paused {
		return waitFor("the annotation %s to be removed", pausedAnnotation), nil
	}
	name := owner.GetLabels()[clusterName]
	if r.cluster == nil || name == "" {
		return nil, nil
	}
	var plan functions.Plan
	cluster, at, err := r.cluster.get(ctx, view, owner.GetNamespace(), name)
	switch {
	case err != nil:
		return nil, err
	case cluster == nil:
		plan = functions.Hold("ClusterMissing", "There is no %s %q, which the label %s names. Create it, or correct the label", r.cluster.Name, name, clusterName)
	case clusterPaused(cluster):
		plan = *waitFor("%s %s to be unpaused", r.cluster.Name, name)
	default:
		return nil, nil
	}
	return new(r.cluster.watching(plan, at, owner, view.Now())), nil
}

// refuseReference keeps whoever edits an owner from choosing what the function reads.
func (all rules) refuseReference(r *rule, owner *object) *functions.Plan {
	refuse := func(format string, args ...any) *functions.Plan {
		return new(functions.Hold("ReferenceRefused", "%s %s", r.reference, fmt.Sprintf(format, args...)))
	}
	switch named := r.referenceIn(owner); {
	case named.Kind == "" || named.name == "":
		return refuse("is incomplete. Give it a kind, a name, and an apiVersion or apiGroup")
	case named.GroupKind != groupKind(r.template):
		var allowed []string
		for _, other := range all.alternatives(r) {
			allowed = append(allowed, groupKind(other.template).String())
		}
		return refuse("names the kind %q, which no rule allows. Name a %s", named.GroupKind, strings.Join(allowed, " or a "))
	case named.namespace != "" && named.namespace != owner.GetNamespace():
		return refuse("names the namespace %q, and templates are never read from another. Copy the template into %s, and name that", named.namespace, owner.GetNamespace())
	}
	return nil
}

// explainOccupant is for an object that has the child's name, and is not the owner's to keep.
func (r *rule) explainOccupant(occupant, owner *object, now time.Time) functions.Plan {
	controller, since := metav1.GetControllerOf(occupant), owner.GetCreationTimestamp()
	switch {
	case occupant.GetDeletionTimestamp() != nil:
		since = *occupant.GetDeletionTimestamp()
	case controller == nil:
		return functions.Hold("ChildNotOurs", "A %s of this name exists and has no controller, so it is left as it is. Delete it to get one from the template", r.child.Name)
	case !isKind(*controller, r.owner) || controller.Name != owner.GetName():
		kind := controller.Kind
		if kind == r.owner.Name && !isKind(*controller, r.owner) {
			kind += " (" + controller.APIVersion + ")" // Or it would read as the owner itself.
		}
		return functions.Hold("ChildNotOurs", "A %s of this name belongs to %s %q, so it is left as it is. Delete it to get one from the template",
			r.child.Name, kind, controller.Name)
	}
	if now.Sub(since.Time) > patience {
		return functions.Hold("ChildLingers", "An earlier %s of this name should have gone by now, and there is no new one until it has. "+
			"Delete it, and see what holds its finalizers", r.child.Name)
	}
	return *waitFor("the earlier %s of this name to go", r.child.Name)
}

func waitFor(format string, args ...any) *functions.Plan {
	return &functions.Plan{Wait: &functions.Wait{For: fmt.Sprintf(format, args...)}}
}
