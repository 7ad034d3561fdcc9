package yamlfn

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

const (
	childrenPrefix = "children."
	// maxAnnounced is how many children of one forEach get an Event for a write. One for each would double the writes.
	maxAnnounced = 10
	// maxReadSingly is how many live children of one forEach are read one by one. More are listed.
	maxReadSingly = 3
)

// keepChildren returns the plan for the children. If one cannot be computed, or is to be left since absent is set, the plan
// has a Warning, under which the host prunes nothing.
func (e *evaluation) keepChildren(absent error) (functions.Plan, error) {
	if e.children == nil {
		return functions.Plan{}, nil
	}
	var wanted []functions.Child
	taken, left := map[functions.Ref]bool{}, absent
	leave := func(err error) error {
		if !concernsOneChild(err) {
			return err
		}
		left = cmp.Or(left, err)
		return nil
	}
	for _, c := range e.children {
		first := len(wanted)
		err := e.each(c, func() (int, error) {
			if isWanted, err := e.isTrue(c.when); !isWanted {
				return 0, leave(err)
			}
			next, err := e.want(c, taken)
			if err != nil {
				return 0, leave(err)
			}
			if len(wanted) >= first+maxAnnounced {
				next.Reason = ""
			}
			wanted = append(wanted, next)
			return len(next.Body), nil
		})
		if err = leave(err); err != nil {
			return functions.Plan{}, err
		}
	}
	if left != nil && wanted == nil {
		return functions.Plan{}, left
	}
	return leaving(functions.Keep(wanted...), left), nil
}

func concernsOneChild(err error) bool {
	return isUncomputable(err) && !errors.Is(err, expression.ErrTooCostly) && !errors.Is(err, errCrossesNamespaces) && !errors.Is(err, errNameTaken)
}

// leaving adds to a plan why a child is left, if one is.
func leaving(plan functions.Plan, cause error) functions.Plan {
	const effect = "What needs that is left as it is, and nothing is pruned or patched. The other children are kept"
	if absent, isMissing := errors.AsType[missing](cause); isMissing {
		plan.Wait = absent.wait()
		plan.Findings = []functions.Finding{functions.Warn("InputMissing", "%v. %s. Create it, or change the function", absent, effect)}
	} else if cause != nil {
		plan.Findings = []functions.Finding{functions.Warn(expressionFailed, "%v. %s. Correct the object, or the function", cause, effect)}
	}
	return plan
}

// each calls visit for each object that a child can stand for.
func (e *evaluation) each(c *child, visit func() (bytesKept int, _ error)) error {
	if c.forEach == nil {
		_, err := visit()
		return err
	}
	return e.scope.Each(c.item, c.forEach, visit)
}

var errNameTaken = errors.New("give each a name of its own")

// want adds the child's name to those that are taken.
func (e *evaluation) want(c *child, taken map[functions.Ref]bool) (functions.Child, error) {
	refs, err := e.locate(c.place, false)
	if err = cmp.Or(err, e.requireOpen(c.name, c.namespace)); err != nil {
		return functions.Child{}, err
	}
	wanted := functions.Child{Target: refs[0], Summary: "write " + refs[0].String(), Reason: "ChildWritten"}
	switch {
	case wanted.Target == e.key:
		return wanted, failure(c.path, "this child is the object itself; %w", errNameTaken)
	case taken[wanted.Target]:
		return wanted, failure(c.path, "an earlier child is %s too; %w", wanted.Target, errNameTaken)
	case c.once:
		wanted.Lifetime = functions.Once
	case c.adopt != nil:
		if wanted.Adopts, err = conditionOf(e.scope, c.adopt); err != nil {
			return wanted, err
		}
	}
	taken[wanted.Target] = true
	if wanted.Body, err = e.bodyOf(c); err == nil && c == e.record {
		wanted.Summary, wanted.Reason = e.changes.summary(), ""
	}
	return wanted, err
}

func (e *evaluation) bodyOf(c *child) ([]byte, error) {
	value, err := c.body.JSON(e.scope)
	if err != nil {
		return nil, err
	}
	object, _ := value.(map[string]any)
	if err := checkTextValues(c.path, object, c.kind); err != nil {
		return nil, err
	}
	// Rewriting an entry to itself removes it if it is null. The host would read a null label as an empty one.
	for _, keys := range c.kind.textMaps() {
		fieldpath.Rewrite(object, fieldpath.Join(keys...)+".*", func(entry any) any { return entry })
	}
	e.markChild(c, object)
	return json.Marshal(object)
}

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
	get := e.view.Get
	if len(refs) > maxReadSingly && !c.once {
		if get, err = e.listChildren(ctx, c); err != nil {
			return nil, err
		}
	}
	found := []any{}
	for _, ref := range refs {
		raw, err := get(ctx, ref)
		if err != nil {
			return nil, err
		}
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

// listChildren returns what stands for a read of each of the subject's children of a kind.
func (e *evaluation) listChildren(ctx context.Context, c *child) (func(context.Context, functions.Ref) (functions.Object, error), error) {
	kind := e.kindOf[c.kind]
	scopes := kube.Scopes(kind, e.namespacesOf(c.place))
	if e.atHome(c.place) {
		scopes = []string{e.key.Home()}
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
	return func(_ context.Context, ref functions.Ref) (functions.Object, error) { return listed[ref], nil }, nil
}
