package yamlfn

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

// maxNames limits the requests that one entry of read makes for one object.
const maxNames = 256

// gate is for all the functions of a process, since they share its memory.
var gate = expression.NewGate()

// missing is the error for an object that is read by name and does not exist. It names that object, or else its kind.
type missing struct{ object string }

func (m missing) Error() string { return m.object + " does not exist" }

// evaluation holds the variables of one subject. Each is computed, or read, when it is first used.
type evaluation struct {
	*function
	scope   *expression.Scope
	view    functions.View
	key     functions.Ref
	subject *unstructured.Unstructured
	// premises are the objects that were read by name.
	premises []functions.Premise
	// copies are the file's own, and those that the objects read so far are marked with. learnt is set if that adds any.
	copies copies
	learnt bool
	// marked are the subject's concealed fields, as it lists them.
	marked []string
	// subjectLists are the lists that the patch merges by key.
	subjectLists listKeys
}

// evaluate returns an evaluation, whose scope must be closed.
func (f *function) evaluate(ctx context.Context, view functions.View, subject *unstructured.Unstructured) *evaluation {
	e := &evaluation{function: f, view: view, subject: subject, key: f.subjects.Ref(subject.GetNamespace(), subject.GetName())}
	e.copies = maps.Clone(f.copied)
	e.marked = marks.ReadConcealed(subject)
	e.admit(subjectVariable, subject)
	e.scope = expression.NewScope(ctx, gate, func(name string) (expression.Value, error) {
		if name == subjectVariable {
			return expression.Data(subject.Object), e.scope.Hold(subject.Object)
		}
		if let := f.lets[name]; let != nil {
			return let.Value(e.scope)
		}
		r := f.readOf(name)
		if r == nil {
			return expression.Value{}, fmt.Errorf("there is no variable %s", name)
		}
		value, err := e.read(ctx, r)
		if _, located := errors.AsType[*expression.FieldError](err); !located && errors.Is(err, expression.ErrTooCostly) {
			err = failure(r.path, "what is read %w", err)
		}
		return expression.Data(value), err
	})
	e.scope.Secret = e.secret
	return e
}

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
		raw, err := view.Get(ctx, ref)
		if err != nil {
			return nil, err
		}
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
	} else if e.deleteAt == nil && !r.namespace.Computed() && !e.atHome(r.place) {
		view = view.Shared() // A list cannot be checked again as a premise, so a deletion must not rest on an old one.
	}
	query.Labels = selector.String()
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

// hold decodes an object for a variable, and charges the scope for it.
func (e *evaluation) hold(variable string, raw functions.Object) (*unstructured.Unstructured, error) {
	object, err := decodeObject(e.kindOf[e.kindIn(variable)], raw)
	if err != nil {
		return nil, err
	}
	e.admit(variable, object)
	return object, e.scope.Hold(object.Object)
}

// namespaceOf returns "" for a kind that has no namespaces, and for a list across all of them.
func (e *evaluation) namespaceOf(p place) (string, error) {
	switch {
	case !e.kindOf[p.kind].Namespaced:
		return "", nil
	case p.namespace == nil && e.subjects == functions.Namespaces:
		return e.key.Name, nil
	case p.namespace == nil:
		return e.key.Namespace, nil
	}
	value, err := p.namespace.JSON(e.scope)
	if err != nil {
		return "", err
	}
	namespace, _ := value.(string)
	if err := checkNamespace(p.namespace.Path(), namespace); err != nil {
		return "", e.discreetly(p.namespace, err)
	}
	return namespace, e.checkCrossing(p.namespace, namespace)
}

// locate returns the objects that a place names, each once. If they are optional, an empty name stands for none.
func (e *evaluation) locate(p place, optional bool) (refs []functions.Ref, _ error) {
	template := p.name
	if template == nil {
		template = p.names
	}
	value, err := template.JSON(e.scope)
	if err != nil || optional && (value == nil || value == "") {
		return nil, err
	}
	names, isList := value.([]any)
	if p.name != nil {
		names = []any{value}
	} else if !isList {
		return nil, failure(template.Path(), "the result is not a list of names")
	}
	namespace, err := e.namespaceOf(p)
	if err != nil {
		return nil, err
	}
	for _, item := range names {
		name, isText := item.(string)
		if !isText {
			return nil, failure(template.Path(), "a name is not text")
		}
		if err := checkObjectName(template.Path(), name); err != nil {
			return nil, e.discreetly(template, err)
		}
		if ref := e.kindOf[p.kind].Ref(namespace, name); !slices.Contains(refs, ref) {
			refs = append(refs, ref)
		}
		if len(refs) > maxNames {
			return nil, failure(template.Path(), "there are more than %d names; use a selector", maxNames)
		}
	}
	return refs, nil
}
