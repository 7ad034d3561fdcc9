package expandtemplate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
)

const hasChild = "has its child already"

// decide is called with the rules that share an owner kind. It skips those whose child this pass has just tried to create.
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
	whole := functions.Keep()
	for _, r := range open {
		plan, err := all.decideFor(ctx, view, r, owner)
		if err != nil {
			return functions.Plan{}, err
		}
		if plan.Children != nil {
			whole.Children.Wanted = append(whole.Children.Wanted, plan.Children.Wanted...)
		}
		if whole.Idle.Reason == "" || plan.Idle.Reason == hasChild {
			whole.Idle = plan.Idle
		}
		whole.Findings = append(whole.Findings, plan.Findings...)
		if whole.Wait == nil {
			whole.Wait = plan.Wait
		} else if plan.Wait != nil {
			whole.Wait.Watch = append(whole.Wait.Watch, plan.Wait.Watch...)
		}
	}
	return whole, nil
}

// decideFor returns what one rule does for an owner.
func (all rules) decideFor(ctx context.Context, view functions.View, r *rule, owner *object) (functions.Plan, error) {
	switch {
	case owner.GetDeletionTimestamp() != nil:
		return functions.Skip("being deleted", ""), nil
	case !r.refers(owner):
		return functions.Skip("no reference to a template", r.template.Name), nil
	case !all.concerns(r, owner):
		return functions.Plan{}, nil
	}
	child, err := get(ctx, view, r.childRef(owner))
	if err != nil || belongs(child, owner) {
		return functions.Skip(hasChild, r.child.Name), err
	}
	if plan, err := r.awaitCluster(ctx, view, owner); plan != nil || err != nil {
		return *cmp.Or(plan, &functions.Plan{}), err
	}
	if plan := all.refuseReference(r, owner); plan != nil {
		return *plan, nil
	}
	if child != nil {
		return functions.InTheWay(r.childRef(owner), child, r.owner.Ref(owner.GetNamespace(), owner.GetName()), owner.GetCreationTimestamp().Time, view.Now()), nil
	}
	return r.expand(ctx, view, owner)
}

// alternatives are the rules that read the same reference as r, r included.
func (all rules) alternatives(r *rule) rules {
	return all.where(func(other *rule) bool { return other.owner == r.owner && slices.Equal(other.reference, r.reference) })
}

// concerns reports whether r is the rule that handles the owner's reference. A reference that fits
// none of the alternatives goes to the first, so that exactly one rule refuses it.
func (all rules) concerns(r *rule, owner *object) bool {
	if owner.GetDeletionTimestamp() != nil || !r.refers(owner) {
		return false
	}
	alternatives, named := all.alternatives(r), r.referenceIn(owner)
	fitting := slices.IndexFunc(alternatives, func(other *rule) bool { return other.template.GroupKind() == named.GroupKind })
	return alternatives[max(fitting, 0)] == r
}

// awaitCluster returns a plan that waits if the owner or its Cluster is paused, and otherwise nil.
// It is checked before any warning, since clusterctl move pauses a cluster and leaves it incomplete for a while.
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

// refuseReference holds an owner that refers to another kind or namespace than the rule allows. Otherwise
// anyone who can edit an owner could copy any object that the function can read.
func (all rules) refuseReference(r *rule, owner *object) *functions.Plan {
	refuse := func(format string, args ...any) *functions.Plan {
		return new(functions.Hold("ReferenceRefused", "%s %s", r.reference, fmt.Sprintf(format, args...)))
	}
	switch named := r.referenceIn(owner); {
	case named.Kind == "" || named.name == "":
		return refuse("is incomplete. Give it a kind, a name, and an apiVersion or apiGroup")
	case named.GroupKind != r.template.GroupKind():
		var allowed []string
		for _, other := range all.alternatives(r) {
			allowed = append(allowed, other.template.GroupKind().String())
		}
		return refuse("names the kind %q, which no rule allows. Name a %s", named.GroupKind, strings.Join(allowed, " or a "))
	case named.namespace != "" && named.namespace != owner.GetNamespace():
		return refuse("names the namespace %q, and templates are never read from another. Copy the template into %s, and name that", named.namespace, owner.GetNamespace())
	}
	return nil
}

func waitFor(format string, args ...any) *functions.Plan {
	return &functions.Plan{Wait: &functions.Wait{For: fmt.Sprintf(format, args...)}}
}
