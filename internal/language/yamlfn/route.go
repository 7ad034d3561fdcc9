package yamlfn

import (
	"context"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

type route = func(context.Context, functions.View, functions.Hint) ([]functions.Ref, error)

// toReaders routes a change of an object to the subjects that read it.
func (f *function) toReaders(r *read) route {
	return func(ctx context.Context, view functions.View, hint functions.Hint) (keys []functions.Ref, err error) {
		keys, plain := f.plainlyAt(r.place, hint.Ref)
		if !plain {
			keys, err = f.readersOf(ctx, view, r, hint.Ref)
		}
		if len(keys) > 0 && r.fixedSelector != nil && !r.fixedSelector.Empty() && hint.Action != functions.Deleted && (f.sharesEvents || f.watchedTwice(r.kind)) {
			// The event may come from another watch. One that stops matching this selector comes as deleted.
			if listed, err := isListed(ctx, view, hint.Ref, r.fixedSelector); !listed {
				return nil, err
			}
		}
		return keys, err
	}
}

func (f *function) watchedTwice(kind *kindName) bool {
	reads := slices.DeleteFunc(slices.Clone(f.reads), func(r *read) bool { return r.kind != kind })
	return kind == f.subjectKind || len(reads) > 1 || slices.ContainsFunc(f.children, func(c *child) bool { return c.kind == kind })
}

// isListed asks with a list, since the right to get is not among those of a read by selector.
func isListed(ctx context.Context, view functions.View, ref functions.Ref, selector labels.Selector) (bool, error) {
	query := functions.Query{Kind: ref.Kind, Namespace: ref.Namespace, Labels: selector.String()}
	keys, err := functions.Keys(ctx, view, kube.ByName(query, []string{ref.Name})[0])
	return len(keys) > 0, err
}

// toParents routes a change of a child to its owner. An object that is gone, or is not marked as a child, goes to
// the subjects that want its name.
func (f *function) toParents(siblings []*child) route {
	return func(ctx context.Context, view functions.View, hint functions.Hint) (keys []functions.Ref, err error) {
		if hint.Object, err = view.Get(ctx, hint.Ref); err != nil {
			return nil, err
		}
		if hint.Object != nil {
			if live, err := decodeObject(hint.Ref.Kind, hint.Object); err == nil && live.GetLabels()[marks.FunctionLabel] == f.name {
				// A child that was restored from a backup may name no owner.
				if owners, err := functions.ToOwner(f.subjects)(ctx, view, hint); len(owners) > 0 || err != nil {
					return owners, err
				}
			}
		}
		for _, c := range siblings {
			wanting, err := f.wanting(ctx, view, c, hint.Ref)
			if err != nil {
				return nil, err
			}
			keys = append(keys, wanting...)
		}
		return keys, nil
	}
}

// wanting returns the subjects that may have a child of a name.
func (f *function) wanting(ctx context.Context, view functions.View, c *child, target functions.Ref) (keys []functions.Ref, _ error) {
	if keys, plain := f.plainlyAt(c.place, target); plain {
		return keys, nil
	}
	if c.name.Source() == "object.metadata.name" && !f.subjects.Namespaced {
		return []functions.Ref{f.subjects.Ref("", target.Name)}, nil
	}
	if c.forEach != nil && !f.atHome(c.place) {
		return []functions.Ref{functions.Everything()}, nil
	}
	err := f.eachSubject(ctx, view, f.scopesFor(c.place, target), func(e *evaluation) error {
		refs, err := []functions.Ref{target}, error(nil)
		if c.forEach == nil {
			refs, err = e.locate(c.place, true)
		}
		if slices.Contains(refs, target) {
			keys = append(keys, e.key)
		}
		return err
	})
	return keys, err
}

// plainlyAt returns the subjects for which a place has the target, if the place's shape tells that with no request.
func (f *function) plainlyAt(p place, target functions.Ref) (keys []functions.Ref, plain bool) {
	names, namespaces := p.fixedNames(), f.namespacesOf(p)
	switch {
	case names != nil && !slices.Contains(names, target.Name), namespaces != nil && !slices.Contains(namespaces, target.Namespace):
		return nil, true
	case !f.atHome(p) && !p.namespace.Computed() && !p.name.Computed() && !p.names.Computed():
		return []functions.Ref{functions.Everything()}, true
	case f.atHome(p) && f.subjects == functions.Namespaces:
		return []functions.Ref{f.subjects.Ref("", target.Namespace)}, true
	case p.name.Source() == "object.metadata.name" && (f.atHome(p) || !f.subjects.Namespaced && !p.namespace.Computed()):
		return []functions.Ref{f.subjects.Ref(target.Namespace, target.Name)}, true
	}
	return nil, false
}

// scopesFor returns the namespaces of the subjects for which a place may have the target.
func (f *function) scopesFor(p place, target functions.Ref) []string {
	if f.atHome(p) {
		return []string{target.Namespace}
	}
	return kube.Scopes(f.subjects, f.within)
}

// eachSubject passes over those for which visit fails in an expression or lacks an object. They are held or wait, whatever
// else changes.
func (f *function) eachSubject(ctx context.Context, view functions.View, scopes []string, visit func(*evaluation) error) error {
	for _, namespace := range scopes {
		for raw, err := range view.List(ctx, functions.Query{Kind: f.subjects, Namespace: namespace, Labels: f.selector.String()}) {
			if err == nil {
				err = f.visitSubject(ctx, view, raw, visit)
			}
			if err != nil && !isUncomputable(err) {
				return err
			}
		}
	}
	return nil
}

func (f *function) visitSubject(ctx context.Context, view functions.View, raw functions.Object, visit func(*evaluation) error) error {
	subject, err := decodeObject(f.subjects, raw)
	if err != nil {
		return err
	}
	e := f.evaluate(ctx, view, subject)
	defer e.scope.Close()
	return visit(e)
}

// isUncomputable reports whether an error is that of an expression, or of an object that one needs and that is missing.
func isUncomputable(err error) bool {
	_, failed := errors.AsType[*expression.FieldError](err)
	_, waits := errors.AsType[missing](err)
	return failed || waits
}
