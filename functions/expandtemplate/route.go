package expandtemplate

import (
	"context"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
)

// watches returns a watch for everything that an owner can be waiting for.
func (r *rule) watches() []functions.Watch {
	written := []functions.Action{functions.Added, functions.Updated}
	watches := []functions.Watch{
		{Kind: r.owner, Only: written, WithObject: true, Route: r.routeOwner},
		{Kind: r.template, Only: written, Route: r.routeTemplate},
		{Kind: r.child, Only: []functions.Action{functions.Deleted}, Route: r.routeChild},
	}
	if r.parent != nil {
		watches = append(watches, functions.Watch{Kind: r.parent.Kind, Only: written, WithObject: true, NoSource: !r.parent.hasSource(), Route: r.routeParent})
	}
	if r.cluster != nil {
		watches = append(watches, functions.Watch{Kind: r.cluster.Kind, Only: written, WithObject: true, NoSource: !r.cluster.hasSource(), Route: r.routeCluster})
	}
	return watches
}

// payload returns nil unless the hint carries the object that it names.
func payload(hint functions.Hint) *object {
	if carried, _ := parse(hint.Object); carried != nil && carried.GetNamespace() == hint.Ref.Namespace && carried.GetName() == hint.Ref.Name {
		return carried
	}
	return nil
}

// routeOwner drops the most common event, a status update of an owner that has its child, after one read.
func (r *rule) routeOwner(ctx context.Context, view functions.View, hint functions.Hint) ([]functions.Ref, error) {
	if owner := payload(hint); owner != nil {
		if !r.refers(owner) {
			return nil, nil
		}
		// After an error the decision reads again, and retries or reports it for this one key.
		if child, _ := get(ctx, view, r.childRef(owner)); belongs(child, owner) {
			return nil, nil
		}
	}
	return []functions.Ref{hint.Ref}, nil
}

func (r *rule) routeChild(_ context.Context, _ functions.View, hint functions.Hint) ([]functions.Ref, error) {
	return []functions.Ref{r.owner.Ref(hint.Ref.Namespace, hint.Ref.Name)}, nil
}

func (r *rule) routeTemplate(ctx context.Context, view functions.View, hint functions.Hint) ([]functions.Ref, error) {
	return r.childless(ctx, view, functions.Query{Namespace: hint.Ref.Namespace}, func(owner *object) bool {
		named := r.referenceIn(owner)
		return named.name == hint.Ref.Name && named.GroupKind == r.template.GroupKind()
	})
}

// routeParent follows the parent's own references, such as a Machine's infrastructureRef, so that
// its many status updates need no list.
func (r *rule) routeParent(ctx context.Context, view functions.View, hint functions.Hint) (keys []functions.Ref, _ error) {
	if parent := payload(hint); parent != nil {
		for _, name := range r.appendOwnersNamedIn(nil, parent.Object["spec"]) {
			keys = append(keys, r.owner.Ref(hint.Ref.Namespace, name))
		}
	}
	if keys != nil {
		return keys, nil
	}
	return r.childless(ctx, view, functions.Query{Namespace: hint.Ref.Namespace}, func(owner *object) bool {
		return slices.ContainsFunc(owner.GetOwnerReferences(), func(ref metav1.OwnerReference) bool {
			return ref.Name == hint.Ref.Name && r.parent.Is(ref)
		})
	})
}

func (r *rule) appendOwnersNamedIn(names []string, field any) []string {
	if named := referenceFrom(field); named.GroupKind == r.owner.GroupKind() {
		return append(names, named.name)
	}
	fields, _ := field.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		names = r.appendOwnersNamedIn(names, fields[key])
	}
	return names
}

func (r *rule) routeCluster(ctx context.Context, view functions.View, hint functions.Hint) ([]functions.Ref, error) {
	members, _ := labels.ValidatedSelectorFromSet(labels.Set{clusterName: hint.Ref.Name})
	if cluster := payload(hint); members == nil || cluster != nil && clusterPaused(cluster) {
		return nil, nil
	}
	return r.childless(ctx, view, functions.Query{Namespace: hint.Ref.Namespace, Labels: members.String()}, r.refers)
}

// childless returns the chosen owners that have no object of their child's name. It costs two lists
// at most, whereas deciding each owner would cost two reads for each.
func (r *rule) childless(ctx context.Context, view functions.View, query functions.Query, chosen func(*object) bool) ([]functions.Ref, error) {
	var keys []functions.Ref
	if err := each(ctx, view, r.owner, query, func(owner *object) {
		if chosen(owner) {
			keys = append(keys, r.owner.Ref(owner.GetNamespace(), owner.GetName()))
		}
	}); err != nil || keys == nil {
		return nil, err
	}
	taken := map[functions.Ref]bool{}
	err := each(ctx, view, r.child, query, func(child *object) { taken[r.owner.Ref(child.GetNamespace(), child.GetName())] = true })
	return slices.DeleteFunc(keys, func(key functions.Ref) bool { return taken[key] }), err
}

func each(ctx context.Context, view functions.View, kind functions.Kind, query functions.Query, visit func(*object)) error {
	query.Kind = kind
	for raw, err := range view.List(ctx, query) {
		if err != nil {
			return err
		}
		listed, err := parse(raw)
		if err != nil {
			return err
		}
		visit(listed)
	}
	return nil
}
