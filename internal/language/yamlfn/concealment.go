package yamlfn

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

// This file tells the host what to conceal: in the declaration what the file shows, and on each write what only the
// objects that were read can tell.

// wholeSecret matches a copy of a Secret as JSON.
var wholeSecret = regexp.MustCompile(`^\s*\{(?s:.*)"kind":\s*"Secret"`)

func (f *function) declareSecrecy(d *functions.Declaration) {
	plain, inputs := sets.New[functions.Field](), sets.New[functions.Field]()
	declare := func(name *kindName, written []expression.Written, concealed []string) {
		kind := f.kindOf[name]
		for _, path := range concealed {
			d.Concealed = append(d.Concealed, functions.Field{Kind: kind, Path: path})
		}
		for _, field := range written {
			if field.Path != "" && !slices.ContainsFunc(field.Inputs, func(input expression.Input) bool { return f.isSecret(input, f.copied) }) {
				plain.Insert(functions.Field{Kind: kind, Path: field.Path})
			}
			for _, input := range field.Inputs {
				if input.Path != "" || input.Extent > expression.Outline {
					inputs.Insert(functions.Field{Kind: f.kindOf[f.kindIn(input.Variable)], Path: input.Path})
				}
			}
		}
	}
	declare(f.subjectKind, f.patched, f.copied[subjectVariable])
	patched := plain.Clone()
	for _, c := range f.children {
		declare(c.kind, c.written, f.concealed[c])
	}
	read := sets.New[functions.Field]()
	for _, template := range f.templates() {
		for _, input := range template.Inputs() {
			if input.Path != "" && (input.Extent > expression.Outline || annotationOf(input.Path) != "") && !f.isSecret(input, f.copied) {
				read.Insert(functions.Field{Kind: f.kindOf[f.kindIn(input.Variable)], Path: input.Path})
			}
		}
	}
	requirements, _ := f.selector.Requirements()
	for _, requirement := range requirements {
		read.Insert(functions.Field{Kind: f.subjects, Path: fieldpath.Join("metadata", "labels", requirement.Key())})
	}
	d.Plain = plain.Union(read).Insert(d.Plain...).UnsortedList()
	for field := range patched.Difference(read) {
		kind := field.Kind.GroupKind()
		d.Reserved.Overwritten[kind] = append(d.Reserved.Overwritten[kind], field.Path)
	}
	d.Inputs = inputs.Insert(d.Inputs...).UnsortedList()
}

// namedAnnotations returns the keys of the annotations that the file reads or patches by name.
func (f *function) namedAnnotations() sets.Set[string] {
	named := sets.New[string]()
	for _, template := range f.templates() {
		for _, input := range template.Inputs() {
			named.Insert(annotationOf(input.Path))
		}
	}
	for _, field := range f.patched {
		named.Insert(annotationOf(field.Path))
	}
	return named
}

// learn notes concealed fields of an object that a variable stands for.
func (e *evaluation) learn(variable string, concealed []string) {
	for _, path := range concealed {
		if !slices.Contains(e.copies[variable], path) {
			e.copies[variable] = append(slices.Clip(e.copies[variable]), path)
			e.learnt = true
		}
	}
	if len(e.copies[variable]) > marks.MaxConcealed {
		e.copies[variable] = []string{fieldpath.Any}
	}
}

// admit takes out of an object what no expression may see, and returns the paths of its concealed fields.
func (f *function) admit(kind *kindName, object *unstructured.Unstructured) []string {
	concealed := marks.ReadConcealed(object)
	if marks.UnsignedChild(object) && object.GetLabels()[marks.FunctionLabel] == f.name {
		for _, c := range f.children {
			if c.kind == kind {
				concealed = append(concealed, f.concealed[c]...)
			}
		}
	}
	annotations := mapAt(mapAt(object.Object, "metadata"), "annotations")
	delete(annotations, marks.ConcealedAnnotation)
	if kind.isSecret() || len(concealed) > 0 {
		// One of these repeats the values, and the other could confirm a guess.
		delete(annotations, marks.LastApplied)
		delete(annotations, marks.DigestAnnotation)
	}
	if !kind.isSecret() {
		return concealed
	}
	// A child that copies all annotations would take these to where more people may read them.
	for key, value := range annotations {
		text, _ := value.(string)
		if !f.named.Has(key) && (marks.IsKnownCopy(key) || wholeSecret.MatchString(text)) {
			delete(annotations, key)
		}
	}
	return concealed
}

func (e *evaluation) secret(input expression.Input) bool { return e.isSecret(input, e.copies) }

// shows reports whether a message may repeat a template's value.
func (e *evaluation) shows(templates ...*expression.Template) bool {
	return !slices.ContainsFunc(templates, func(template *expression.Template) bool { return slices.ContainsFunc(template.Inputs(), e.secret) })
}

// quoted is a template's value in a message.
func (e *evaluation) quoted(template *expression.Template, value string) string {
	if !e.shows(template) {
		return "(concealed)"
	}
	return strconv.Quote(value)
}

// discreetly replaces the words about a value that does not fit its field, if they would repeat a secret one.
func (e *evaluation) discreetly(template *expression.Template, err error) error {
	if failed, located := errors.AsType[*expression.FieldError](err); located && !errors.Is(err, expression.ErrTooCostly) && !e.shows(template) {
		return failure(failed.Path, "this fails, in words that may have a Secret's data")
	}
	return err
}

// requireOpen fails for a value that cannot be concealed, and that comes from a field that was filled from a Secret.
func (e *evaluation) requireOpen(templates ...*expression.Template) error {
	for _, template := range templates {
		if len(e.copies) > 0 && slices.ContainsFunc(template.Inputs(), e.copies.has) {
			return copiedFailure(template)
		}
	}
	return nil
}

// requireOpenTurn fails if the time of a wait may come from a field that was filled from a Secret.
func (e *evaluation) requireOpenTurn() error {
	if len(e.copies) == 0 || e.scope.Turn.IsZero() {
		return nil
	}
	for _, template := range e.templates() {
		if slices.ContainsFunc(template.Timed(), e.copies.has) {
			e.scope.Turn = time.Time{}
			return copiedFailure(template)
		}
	}
	return nil
}

func copiedFailure(template *expression.Template) error {
	return failure(template.Path(), "this would show a field that was filled from a Secret, as the annotation %s of its object says", marks.ConcealedAnnotation)
}

// markChild notes a child's concealed fields on it.
func (e *evaluation) markChild(c *child, object map[string]any) {
	paths := e.concealed[c]
	if e.learnt {
		paths = e.concealedIn(c.kind, c.written, e.copies)
	}
	if len(paths) > 0 {
		mapAt(mapAt(object, "metadata"), "annotations")[marks.ConcealedAnnotation] = marks.ConcealedValue(paths)
	}
}

// markPatch adds to a patch the list of the subject's concealed fields. Those that an earlier file has filled stay on
// it while they exist.
func (e *evaluation) markPatch(patch map[string]any) {
	paths := slices.DeleteFunc(slices.Concat(e.marked, e.concealedIn(e.subjectKind, e.patched, e.copies)), func(path string) bool {
		return fieldpath.Within(path, "status") && path != fieldpath.Any || fieldpath.Values(patch, path) == nil && fieldpath.Values(e.subject.Object, path) == nil
	})
	annotations, stated, _ := unstructured.NestedFieldNoCopy(patch, "metadata", "annotations")
	if marks.ConcealedValue(paths) == marks.ConcealedValue(e.marked) || stated && annotations == nil {
		return
	}
	var value any
	if len(paths) > 0 {
		value = marks.ConcealedValue(paths)
	}
	mapAt(mapAt(patch, "metadata"), "annotations")[marks.ConcealedAnnotation] = value
}

// checkStatus fails for a field of the status that only the objects show to be secret. A write to a status cannot mark it.
func (e *evaluation) checkStatus() error {
	for _, field := range e.patched {
		if e.learnt && fieldpath.Within(field.Path, "status") &&
			e.concealedPath(e.subjectKind, field, e.copies) != e.concealedPath(e.subjectKind, field, e.copied) {
			return copiedFailure(field.By)
		}
	}
	return nil
}
