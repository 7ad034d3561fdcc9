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
	return func(ctx context.Context, view functions.View, hint functions.Hint) ([]functions.Ref, error) {
		if r.fixedSelector != nil && hint.Action != functions.Deleted && (f.sharesEvents || f.watchedTwice(r.kind)) {
			// The event may come from another watch. One that stops matching this selector comes as deleted.
			listed, err := isListed(ctx, view, hint.Ref, r.fixedSelector)
			if err != nil || !listed {
				return nil, err
			}
		}
		return f.subjectsAt(ctx, view, r.place, hint.Ref)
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
			wanting, err := f.subjectsAt(ctx, view, c.place, hint.Ref)
			if err != nil {
				return nil, err
			}
			keys = append(keys, wanting...)
		}
		return keys, nil
	}
}

// subjectsAt returns the subjects for which a place has the target. It reads as little as the place's shape allows.
func (f *function) subjectsAt(ctx context.Context, view functions.View, p place, target functions.Ref) (keys []functions.Ref, _ error) {
	names, namespaces, atHome := p.fixedNames(), f.namespacesOf(p), f.atHome(p)
	switch {
	case names != nil && !slices.Contains(names, target.Name), namespaces != nil && !slices.Contains(namespaces, target.Namespace):
		return nil, nil
	case !atHome && !p.namespace.Computed() && !p.name.Computed() && !p.names.Computed():
		return []functions.Ref{functions.Everything()}, nil
	case atHome && f.subjects == functions.Namespaces:
		return []functions.Ref{f.subjects.Ref("", target.Namespace)}, nil
	case p.name.Source() == "object.metadata.name" && (atHome || !f.subjects.Namespaced):
		return []functions.Ref{f.subjects.Ref(target.Namespace, target.Name)}, nil
	}
	scopes := kube.Scopes(f.subjects, f.within)
	if atHome {
		scopes = []string{target.Namespace}
	}
	for _, namespace := range scopes {
		for raw, err := range view.List(ctx, functions.Query{Kind: f.subjects, Namespace: namespace, Labels: f.selector.String()}) {
			if err != nil {
				return nil, err
			}
			if key, reaches, err := f.reaches(ctx, view, raw, p, target); err != nil {
				return nil, err
			} else if reaches {
				keys = append(keys, key)
			}
		}
	}
	return keys, nil
}

// reaches reports whether a place has the target for one subject. A selector is taken to match, since nothing
// says which labels the target had before.
func (f *function) reaches(ctx context.Context, view functions.View, raw functions.Object, p place, target functions.Ref) (functions.Ref, bool, error) {
	subject, err := decodeObject(f.subjects, raw)
	if err != nil {
		return functions.Ref{}, false, err
	}
	e := f.evaluate(ctx, view, subject)
	defer e.scope.Close()
	var reaches bool
	if p.name == nil && p.names == nil {
		var namespace string
		namespace, err = e.namespaceOf(p)
		reaches = err == nil && (namespace == "" || namespace == target.Namespace)
	} else {
		var refs []functions.Ref
		refs, err = e.locate(p, true)
		reaches = slices.Contains(refs, target)
	}
	// A subject for which the place cannot be worked out is held or waits, whatever becomes of the target.
	if _, failed := errors.AsType[*expression.FieldError](err); failed {
		err = nil
	} else if _, waits := errors.AsType[missing](err); waits {
		err = nil
	}
	return e.key, reaches, err
}
