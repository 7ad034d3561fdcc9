package yamlfn

import (
	"context"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/scratch"
)

// read returns an object, nil for an optional one that is missing, or a list.
func (e *evaluation) read(ctx context.Context, r *read) (any, error) {
	if r.selector != nil {
		return e.list(ctx, r)
	}
	refs, err := e.locate(r.place, r.optional)
	if err != nil {
		return nil, err
	}
	view := e.view
	if r.fixedNames() != nil && (e.subjects.Namespaced || !e.atHome(r.place) && !r.namespace.Computed()) {
		view = view.Shared()
	}
	found := []any{}
	for _, ref := range refs {
		e.noteReading(r, ref, unseen)
		raw, err := view.Get(ctx, ref)
		if err != nil {
			return nil, err
		}
		e.noteRead(r, ref, raw)
		premise := functions.Premise{Ref: ref}
		if raw != nil {
			object, err := e.hold(r.variable, raw)
			if err != nil {
				return nil, err
			}
			found, premise.ResourceVersion = append(found, object.Object), object.GetResourceVersion()
		} else if !r.optional {
			return nil, e.missing(r, ref)
		}
		e.premises = append(e.premises, premise)
	}
	if r.name != nil {
		return append(found, nil)[0], nil
	}
	return found, nil
}

func (e *evaluation) missing(r *read, ref functions.Ref) missing {
	if !e.shows(r.templates()...) {
		return missing{"the " + ref.Kind.Name + " of " + r.path.String()}
	}
	return missing{ref.String()}
}

func (e *evaluation) list(ctx context.Context, r *read) (_ []any, err error) {
	query, view := functions.Query{Kind: e.kindOf[r.kind]}, e.view
	if query.Namespace, err = e.namespaceOf(r.place); err != nil {
		return nil, err
	}
	selector := r.fixedSelector
	if selector == nil {
		if selector, err = selectorOf(e.scope, r.selector); err != nil {
			return nil, e.discreetly(r.selector, err)
		}
	}
	query.Labels = selector.String()
	e.noteReading(r, query.Kind.Ref(query.Namespace, ""), unseen)
	// A list cannot be checked again as a premise, so a deletion must not rest on an old one.
	if r.fixedSelector != nil && e.deleteAt == nil {
		if page := scratch.Of(view).Page; page != nil {
			return e.sharedList(ctx, page, r, query)
		} else if e.isCommon(r) {
			view = view.Shared()
		}
	}
	found := []any{}
	for raw, err := range view.List(ctx, query) {
		if err != nil {
			return nil, err
		}
		object, err := e.hold(r.variable, raw)
		if err != nil {
			return nil, err
		}
		found = append(found, object.Object)
	}
	return found, nil
}

// isCommon reports whether a read is in the same namespace for all subjects.
func (f *function) isCommon(r *read) bool { return !r.namespace.Computed() && !f.atHome(r.place) }
