package expression

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
)

// Template is a value of a file, whose texts may have expressions.
type Template struct {
	// A path for each part would take memory by the square of the depth. So only the top has one, and a part has its
	// parent and the step from there.
	parent *Template
	steps  Path

	// A template is a map, a list, a text with expressions, or else a constant.
	fields   map[string]*Template
	keys     []string
	items    []*Template
	parts    []part
	constant any
}

// Compile makes a template of decoded JSON. An error is a [*FieldError].
func (c *Compiler) Compile(path Path, decoded any) (*Template, error) {
	return c.compile(nil, path, decoded)
}

func (c *Compiler) compile(parent *Template, steps Path, decoded any) (_ *Template, err error) {
	t := &Template{parent: parent, steps: steps}
	switch value := decoded.(type) {
	case map[string]any:
		t.fields, t.keys = map[string]*Template{}, slices.Sorted(maps.Keys(value))
		for _, key := range t.keys {
			if strings.Contains(key, "${") {
				return nil, &FieldError{t.Path().Then(key), errors.New("a key cannot have an expression; make the whole map one, as in '${{name: value}}'")}
			}
			if t.fields[key], err = c.compile(t, Path{key}, value[key]); err != nil {
				return nil, err
			}
		}
	case []any:
		t.items = make([]*Template, len(value))
		for i, item := range value {
			if t.items[i], err = c.compile(t, Path{i}, item); err != nil {
				return nil, err
			}
		}
	case string:
		if t.parts, err = c.parts(value); err != nil {
			return nil, &FieldError{t.Path(), err}
		}
		// YAML ends a block of lines with a line break, which must not turn one expression into a text.
		if len(t.parts) == 2 && t.parts[0].program != nil && t.parts[1].text == "\n" {
			t.parts = t.parts[:1]
		}
		if !slices.ContainsFunc(t.parts, func(p part) bool { return p.program != nil }) {
			t.parts, t.constant = nil, strings.ReplaceAll(value, "$${", "${")
		}
	default:
		t.constant = value
	}
	return t, nil
}

// Path returns the field of the file that has the template.
func (t *Template) Path() (path Path) {
	for ; t != nil; t = t.parent {
		for _, step := range slices.Backward(t.steps) {
			path = append(path, step)
		}
	}
	slices.Reverse(path)
	return path
}

// Field returns the part of a map that a path of keys leads to, or nil. It may be called on nil.
func (t *Template) Field(keys ...string) *Template {
	for _, key := range keys {
		if t != nil {
			t = t.fields[key]
		}
	}
	return t
}

// IsMap reports whether the file has a map here. It may be called on nil.
func (t *Template) IsMap() bool { return t != nil && t.fields != nil }

// Keys returns a map's keys, sorted. It may be called on nil.
func (t *Template) Keys() []string { return cmp.Or(t, &Template{}).keys }

// Items returns a list's items, or nil for anything else. It may be called on nil.
func (t *Template) Items() []*Template { return cmp.Or(t, &Template{}).items }

// Constant returns the value of a template that is a text with no expression, a number or a boolean. Else it is nil.
func (t *Template) Constant() any { return cmp.Or(t, &Template{}).constant }

// Computed reports whether any part of the template has an expression. It may be called on nil.
func (t *Template) Computed() bool {
	return !t.walk(func(leaf *Template) bool { return leaf.parts == nil })
}

// Literal returns the text of a template that is a text with no expression. It may be called on nil.
func (t *Template) Literal() (string, bool) {
	text, isText := t.Constant().(string)
	return text, isText
}

// PlainText returns what a text has outside its expressions.
func (t *Template) PlainText() string {
	text, _ := t.Literal()
	for _, piece := range t.parts {
		text += piece.text
	}
	return text
}

// Source returns the text of a template that is one expression, else "". It may be called on nil.
func (t *Template) Source() string {
	if t == nil || len(t.parts) != 1 {
		return ""
	}
	return t.parts[0].program.source
}

// Gives reports whether a template that is one expression can have a result of one of these types.
func (t *Template) Gives(wanted ...*cel.Type) bool {
	result := t.parts[0].program.result
	for result.TypeName() == types.OptionalType.TypeName() {
		result = result.Parameters()[0]
	}
	return result.Kind() == types.DynKind || slices.ContainsFunc(wanted, func(want *cel.Type) bool { return want.Kind() == result.Kind() })
}

// Flow returns what a [Tracer] has found of a template that is one expression, else nil.
func (t *Template) Flow() *Flow {
	if t.Source() == "" {
		return nil
	}
	return t.only().flow
}

// Inputs returns all that a traced template is computed from. It may be called on nil.
func (t *Template) Inputs() (inputs []Input) {
	for p := range t.programs() {
		inputs = append(inputs, p.inputs...)
	}
	return inputs
}

// Timed returns the inputs that a traced template gives to within or after, and that [Scope.Turn] may therefore tell.
func (t *Template) Timed() (inputs []Input) {
	for p := range t.programs() {
		inputs = append(inputs, p.timed...)
	}
	return inputs
}

// Variables returns those that a template's expressions name. It may be called on nil.
func (t *Template) Variables() (names []string) {
	for p := range t.programs() {
		names = append(names, p.variables...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Accesses yields the keys that a traced template's expressions use.
func (t *Template) Accesses() iter.Seq[Access] {
	return func(yield func(Access) bool) {
		for p, leaf := range t.programs() {
			quoted := quote(p.source)
			for _, access := range p.accesses {
				access.At, access.Expression = leaf, quoted
				if !yield(access) {
					return
				}
			}
		}
	}
}

// programs yields each of a template's expressions once, with the first part that has it.
func (t *Template) programs() iter.Seq2[*program, *Template] {
	return func(yield func(*program, *Template) bool) {
		seen := map[*program]bool{nil: true}
		for leaf := range t.Leaves() {
			for _, piece := range leaf.parts {
				if !seen[piece.program] && !yield(piece.program, leaf) {
					return
				}
				seen[piece.program] = true
			}
		}
	}
}

// Leaves yields the parts that are neither a map nor a list, in the order of their keys.
func (t *Template) Leaves() iter.Seq[*Template] {
	return func(yield func(*Template) bool) { t.walk(yield) }
}

func (t *Template) walk(yield func(*Template) bool) bool {
	if t == nil {
		return true
	}
	if t.fields == nil && t.items == nil {
		return yield(t)
	}
	return !slices.ContainsFunc(t.below(), func(part *Template) bool { return !part.walk(yield) })
}

func (t *Template) below() []*Template {
	parts := slices.Clone(t.items)
	for _, key := range t.keys {
		parts = append(parts, t.fields[key])
	}
	return parts
}
