package yamlfn

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"

	"github.com/clusterfn/clusterfn/internal/language/expression"
	"github.com/clusterfn/clusterfn/internal/text/nearest"
)

// loader keeps the first mistake in a file, so that reading the rest needs no check at each step.
type loader struct {
	*File
	body
	entriesOfFor []subjects
	compiler     *expression.Compiler
	err          error
}

func (l *loader) failf(path expression.Path, format string, args ...any) {
	if l.err == nil {
		l.err = l.errorf(path, format, args...)
	}
}

// fail keeps an error, if there is one, at the line of the field that it names.
func (l *loader) fail(err error) {
	if failure, located := errors.AsType[*expression.FieldError](err); located {
		hint := ""
		if words := failure.Cause.Error(); strings.Contains(words, "{{") && !strings.Contains(words, "${") {
			hint = ". " + bracesHint
		}
		l.failf(failure.Path, "%w%s", failure.Cause, hint)
	}
	l.err = cmp.Or(l.err, err)
}

// field is one value of a file, as decoded JSON. It is nil if the file leaves the field out, or empty.
type field struct {
	*loader
	path  expression.Path
	value any
}

func (f field) refuse(format string, args ...any) { f.failf(f.path, format, args...) }

// at returns a field of a map.
func (f field) at(key string) field {
	fields, _ := f.value.(map[string]any)
	return field{f.loader, f.path.Then(key), fields[key]}
}

// take returns a field of a map that is no part of the object which the map describes, and removes it.
func (f field) take(key string) field {
	taken := f.at(key)
	fields, _ := f.value.(map[string]any)
	if _, stated := fields[key]; stated && taken.value == nil {
		taken.refuse(noValue)
	}
	delete(fields, key)
	return taken
}

const noValue = "this field has no value; give it one, indented below it, or remove it"

// required refuses a field that is left out.
func (f field) required(example string) field {
	if f.value == nil {
		f.refuse("this field is missing; add it, as in %s: %s", f.path[len(f.path)-1], example)
	}
	return f
}

// keys returns the keys of a map.
func (f field) keys(shape string) []string {
	fields, isMap := f.value.(map[string]any)
	if !isMap && f.value != nil {
		f.refuse("this must be a map of %s", shape)
	}
	return slices.Sorted(maps.Keys(fields))
}

// only refuses a map that has other fields than these. It also refuses one that is there with no value: that is
// most often a mistake of indentation, and an empty selector or condition must not come to mean every object.
func (f field) only(known ...string) field {
	for _, key := range f.keys("the fields " + strings.Join(known, ", ")) {
		switch {
		case !slices.Contains(known, key):
			f.at(key).refuse("there is no such field; %s", nearest.Cure(key, known))
		case f.at(key).value == nil && key != "summary":
			f.at(key).refuse(noValue)
		}
	}
	return f
}

func (f field) items() (items []field) {
	values, isList := f.value.([]any)
	switch {
	case !isList && f.value != nil:
		f.refuse("this must be a list; start each item with a dash, or put the items in [ ]")
	case isList && len(values) == 0:
		f.refuse("this list is empty; add an item, or remove the field")
	}
	for i, value := range values {
		items = append(items, field{f.loader, f.path.Then(i), value})
	}
	return items
}

// text returns a text that can have no expression.
func (f field) text() string {
	text, isText := f.value.(string)
	switch {
	case !isText && f.value != nil:
		f.refuse("this must be text; put it in quotes")
	case strings.Contains(text, "${"):
		f.refuse("this field cannot have an expression; write its value out")
	}
	return text
}

func (f field) flag() bool {
	flag, isFlag := f.value.(bool)
	if !isFlag && f.value != nil {
		f.refuse("write true or false, with no quotes")
	}
	return flag
}

// template compiles the field. It returns nil for one that is left out.
func (f field) template() *expression.Template {
	if f.value == nil || f.err != nil {
		return nil
	}
	template, err := f.compiler.Compile(f.path, f.value)
	f.fail(err)
	return template
}

// condition compiles a field that is true or false.
func (f field) condition() *expression.Template {
	template := f.template()
	_, constant := f.value.(bool)
	switch {
	case template == nil || constant:
	case template.Source() == "":
		f.refuse("a condition is one expression; put all of it inside one ${…}")
	case !template.Gives(cel.BoolType):
		f.refuse("this is never true or false; compare it with something")
	}
	return template
}

// checkText refuses a template that cannot give text.
func (l *loader) checkText(template *expression.Template) *expression.Template {
	_, literal := template.Literal()
	switch {
	case template == nil || literal:
	case template.Source() != "" && !template.Gives(cel.StringType, cel.BytesType, cel.NullType, cel.TimestampType, cel.DurationType):
		l.failf(template.Path(), "this must be text; write ${string(…)}")
	case template.IsMap() || template.Items() != nil || template.Constant() != nil:
		l.failf(template.Path(), "this must be text; put it in quotes")
	}
	return template
}
