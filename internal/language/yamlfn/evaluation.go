package yamlfn

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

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

func (m missing) wait() *functions.Wait { return &functions.Wait{For: m.object + " to exist"} }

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
	// unread has the error of each variable whose objects could not be read, so that no loop asks again.
	unread map[string]error
	// deciding is false for an evaluation that only finds what a subject reads.
	deciding bool
	// changes is set once the record of lastChange has been read.
	changes *changeLog
	// patchComputed is set once the patch has been computed.
	patchComputed bool
}

// evaluate returns an evaluation, whose scope must be closed.
func (f *function) evaluate(ctx context.Context, view functions.View, subject *unstructured.Unstructured) *evaluation {
	e := &evaluation{function: f, view: view, subject: subject, key: f.subjects.Ref(subject.GetNamespace(), subject.GetName()), unread: map[string]error{}}
	e.copies = maps.Clone(f.copied)
	e.marked = marks.ReadConcealed(subject)
	e.learn(subjectVariable, f.admit(f.subjectKind, subject))
	e.scope = expression.NewScope(ctx, gate, func(name string) (expression.Value, error) { return e.resolve(ctx, name) })
	e.scope.Secret, e.scope.Now = e.secret, view.Now()
	return e
}

func (e *evaluation) resolve(ctx context.Context, name string) (expression.Value, error) {
	r, c := e.readOf(name), e.identified[name]
	switch {
	case name == subjectVariable:
		return expression.Data(e.subject.Object), e.scope.Hold(e.subject.Object)
	case e.lets[name] != nil:
		return e.lets[name].Value(e.scope)
	case e.unread[name] != nil:
		return expression.Value{}, e.unread[name]
	case r != nil:
		found, err := e.read(ctx, r)
		return expression.Data(found), e.noteUnread(name, r.path, err)
	case c != nil:
		found, err := e.liveChildren(ctx, name, c)
		return expression.Data(found), e.noteUnread(name, c.path, err)
	case name == hashesVariable:
		return e.nextHashes(ctx)
	case name == timesVariable:
		return e.nextTimes()
	case strings.HasPrefix(name, lastChangePrefix):
		return e.lastChange(ctx, strings.TrimPrefix(name, lastChangePrefix))
	}
	return e.paramValue(name)
}

func (e *evaluation) noteUnread(variable string, path expression.Path, err error) error {
	if _, located := errors.AsType[*expression.FieldError](err); !located && errors.Is(err, expression.ErrTooCostly) {
		err = failure(path, "what is read %w", err)
	}
	e.unread[variable] = err
	return err
}

// hold decodes an object for a variable, and charges the scope for it.
func (e *evaluation) hold(variable string, raw functions.Object) (*unstructured.Unstructured, error) {
	kind := e.kindIn(variable)
	object, err := decodeObject(e.kindOf[kind], raw)
	if err != nil {
		return nil, err
	}
	e.learn(variable, e.admit(kind, object))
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
		return cmp.Or(e.key.Namespace, p.homeless), nil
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
