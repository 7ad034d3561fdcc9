package yamlfn

import (
	"slices"

	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

// This file says which values are a Secret's. There are three ways in: its data; its annotations, where the file does
// not name the key, since tools keep copies of the data there; and a field that a function has filled from one.

const annotationsPath = "metadata.annotations"

// openFields are those of a Secret that are not its data.
var openFields = []string{"apiVersion", "kind", "metadata", "type", "immutable"}

// inData reports whether an input is a Secret's data.
func (j *job) inData(input expression.Input) bool {
	if !j.kindIn(input.Variable).isSecret() {
		return false
	}
	keys := fieldpath.Split(input.Path)
	if len(keys) == 0 {
		return input.Extent > expression.Outline
	}
	return !slices.Contains(openFields, keys[0]) || marks.IsKnownCopy(annotationOf(input.Path))
}

// annotationOf returns the key of the annotation at a path, or "".
func annotationOf(path string) string {
	if keys := fieldpath.Split(path); len(keys) == 3 && fieldpath.Within(path, annotationsPath) && !slices.Contains(keys, fieldpath.Any) {
		return keys[2]
	}
	return ""
}

// inUnnamedAnnotation reports whether an input has annotations of a Secret that the file does not name.
func (j *job) inUnnamedAnnotation(input expression.Input) bool {
	return j.kindIn(input.Variable).isSecret() && input.Extent > expression.Outline &&
		fieldpath.Overlap(input.Path, annotationsPath) && annotationOf(input.Path) == ""
}

// copies has the paths of the fields that were filled from a Secret, by the variable of their object.
type copies map[string][]string

func (c copies) has(input expression.Input) bool {
	paths := c[input.Variable]
	if len(paths) == 0 || slices.ContainsFunc(identity, func(keys []string) bool { return fieldpath.Join(keys...) == input.Path }) {
		return false
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		return fieldpath.Within(input.Path, path) || input.Extent > expression.Outline && fieldpath.Overlap(input.Path, path)
	})
}

func (j *job) isSecret(input expression.Input, copied copies) bool {
	return j.inData(input) || j.inUnnamedAnnotation(input) || copied.has(input)
}

// concealedIn returns the paths of the fields of a written object that are computed from a Secret.
func (j *job) concealedIn(kind *kindName, fields []expression.Written, copied copies) (paths []string) {
	for _, field := range fields {
		if path := j.concealedPath(kind, field, copied); path != "" {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// concealedPath returns "" for a field that is open, or that the host conceals in every Secret.
func (j *job) concealedPath(kind *kindName, field expression.Written, copied copies) string {
	var secret, inKeys bool
	for _, input := range field.Inputs {
		if kind.isSecret() && field.Path == annotationsPath && !j.inData(input) && !copied.has(input) {
			continue // One Secret's annotations are as concealed in another.
		}
		if j.isSecret(input, copied) {
			secret = true
			inKeys = inKeys || input.Extent == expression.InKey
		}
	}
	isData := kind.isSecret() && field.Path != "" && (fieldpath.Within(field.Path, "data") || fieldpath.Within(field.Path, "stringData"))
	isTextMap := slices.ContainsFunc(kind.textMaps(), func(keys []string) bool { return fieldpath.Join(keys...) == field.Path })
	switch {
	case isData && isTextMap && inKeys:
		return "data"
	case !secret || isData:
		return ""
	case field.Path == "" || isTextMap && !inKeys:
		return fieldpath.Below(field.Path, fieldpath.Any)
	}
	return field.Path
}

// checkSecrets refuses a Secret's data where it would be shown, and finds what the patch copies into the subject.
func (l *loader) checkSecrets(j *job) {
	shown := []*expression.Template{j.deleteAt}
	for _, r := range j.reads {
		shown = append(shown, r.templates()...)
	}
	for _, c := range j.children {
		shown = append(shown, c.name, c.namespace)
	}
	for _, template := range shown {
		if slices.ContainsFunc(template.Inputs(), j.inData) {
			l.failf(template.Path(), "this comes from a Secret's data, and would be shown in logs and Events; take it from the Secret's labels or annotations")
		}
	}
	for _, template := range j.templates() {
		if slices.ContainsFunc(template.Timed(), j.inData) {
			l.failf(template.Path(), "a time comes from a Secret's data, and the wait for it would be shown; take it from the Secret's labels or annotations")
		}
	}
	for _, whole := range []*expression.Template{j.patch, j.patch.Field("metadata")} {
		if whole.Source() != "" && slices.ContainsFunc(whole.Inputs(), j.inData) {
			l.failf(whole.Path(), "this comes from a Secret's data, so all of it would be concealed; give each field an expression of its own")
		}
	}
	isValue := func(input expression.Input) bool { return input.Extent >= expression.Whole && j.inData(input) }
	for _, field := range j.patched {
		if fieldpath.Within(field.Path, "status") && slices.ContainsFunc(field.Inputs, isValue) {
			l.failf(field.By.Path(), "this puts a Secret's data in a status, which all who may view the object read; write its sha256, or keep it in a Secret")
		}
	}
	l.findCopies(j)
}

// findCopies follows the values that the patch writes, and that expressions then read back through the subject.
func (l *loader) findCopies(j *job) {
	const maxRounds = 8
	j.copied = copies{}
	for round := 0; l.err == nil; round++ {
		paths := j.concealedIn(j.subjectKind, j.patched, j.copied)
		if slices.Equal(paths, j.copied[subjectVariable]) {
			break
		}
		if len(paths) > marks.MaxConcealed || round == maxRounds {
			l.failf(j.patch.Path(), "more than %d fields come from a Secret, or do so by way of more than %d others; split the function", marks.MaxConcealed, maxRounds)
		}
		j.copied[subjectVariable] = paths
	}
	for _, c := range j.children {
		if l.err == nil {
			j.concealed[c] = j.concealedIn(c.kind, c.written, j.copied)
		}
	}
}
