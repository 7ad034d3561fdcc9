package yamlfn

import (
	"cmp"
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/keys"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

const (
	childrenPrefix = "children."
	// maxReadSingly is how many live children of one forEach are read one by one. More are listed.
	maxReadSingly = 3
)

// ownerLabel is the value of that label on the subject's children.
func (e *evaluation) ownerLabel() string {
	return marks.OwnedBy{Function: e.name, OwnerKind: e.subjects.GroupKind().String(), OwnerNamespace: e.key.Namespace, OwnerName: e.key.Name}.Label()
}

// liveChildren is the value of a child's id: the object or nil, or with forEach a list of those that exist.
func (e *evaluation) liveChildren(ctx context.Context, variable string, c *child) (any, error) {
	refs, err := e.namesOf(c)
	if err != nil {
		return nil, err
	}
	live, err := e.readChildren(ctx, c, refs)
	if err != nil {
		return nil, err
	}
	found := []any{}
	for _, ref := range refs {
		raw := live[ref]
		if raw == nil || !c.once && !e.owns(raw) {
			continue
		}
		object, err := e.hold(variable, raw)
		if err != nil {
			return nil, err
		}
		found = append(found, object.Object)
	}
	if c.forEach == nil {
		return append(found, nil)[0], nil
	}
	return found, nil
}

// namesOf returns the objects that a child can stand for, wanted or not. With a when, one may have no name while it is not.
func (e *evaluation) namesOf(c *child) (refs []functions.Ref, _ error) {
	if !slices.Contains(e.children, c) {
		return nil, nil // It is for another kind of subject.
	}
	err := e.each(c, func() (int, error) {
		located, err := e.locate(c.place, false)
		if refs = append(refs, located...); c.when != nil && concernsOneChild(err) {
			return 0, nil
		}
		return 0, err
	})
	return refs, err
}

// owns reports whether an object is a child of the subject, and not of an earlier one of its name.
func (e *evaluation) owns(raw functions.Object) bool {
	live := kube.MetadataOf(raw)
	if live == nil || live.Labels[marks.OwnerLabel] != e.ownerLabel() {
		return false
	}
	return len(live.OwnerReferences) == 0 || slices.ContainsFunc(live.OwnerReferences, func(owner metav1.OwnerReference) bool { return owner.UID == e.subject.GetUID() })
}

// readChildren returns at least those of some objects that are the subject's children.
func (e *evaluation) readChildren(ctx context.Context, c *child, refs []functions.Ref) (map[functions.Ref]functions.Object, error) {
	if len(refs) > maxReadSingly && !c.once {
		return e.listChildren(ctx, c)
	}
	live := map[functions.Ref]functions.Object{}
	for _, ref := range refs {
		raw, err := e.view.Get(ctx, ref)
		if err = cmp.Or(err, e.scope.HoldBytes(len(raw))); err != nil {
			return nil, err
		}
		live[ref] = raw
	}
	return live, nil
}

func (e *evaluation) listChildren(ctx context.Context, c *child) (map[functions.Ref]functions.Object, error) {
	kind := e.kindOf[c.kind]
	scopes := kube.Scopes(kind, e.namespacesOf(c.place))
	if e.atHome(c.place) {
		scopes = []string{keys.Home(e.key)}
	}
	listed := map[functions.Ref]functions.Object{}
	for _, namespace := range scopes {
		owned := functions.Query{Kind: kind, Namespace: namespace, Labels: labels.Set{marks.OwnerLabel: e.ownerLabel()}.String()}
		for _, query := range kube.ByName(owned, c.fixedNames()) {
			for raw, err := range e.view.List(ctx, query) {
				if err = cmp.Or(err, e.scope.HoldBytes(len(raw))); err != nil {
					return nil, err
				}
				meta := kube.MetaOf(raw)
				listed[kind.Ref(meta.Namespace, meta.Name)] = raw
			}
		}
	}
	return listed, nil
}
