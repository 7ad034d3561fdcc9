package yamlfn

import (
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/internal/language/expression"
)

// This file puts the values of params into the fields that the role and the watches follow from, as if the file had them
// written out.

// standing is the sort of such a field. Each is a value of a setting's tag "roles".
type standing string

const (
	ofNamespace  standing = "namespace"
	ofNamespaces standing = "namespaces"
	ofName       standing = "name"
	ofSelector   standing = "selector"
	ofOther      standing = "fixed"
)

// settle settles one field of a map, in place.
func (f field) settle(key string, sort standing) {
	if fields, isMap := f.value.(map[string]any); isMap && fields[key] != nil {
		fields[key] = f.at(key).settled(sort).value
	}
}

// settled returns the field with its value in the place of each text that is computed only from params.
func (f field) settled(sort standing) field {
	inner := ofOther
	if sort == ofNamespaces {
		inner = ofNamespace
	}
	switch value := f.value.(type) {
	case map[string]any:
		for _, key := range f.keys("") {
			f.settle(key, inner)
		}
	case []any:
		for i, item := range value {
			value[i] = field{f.loader, f.path.Then(i), item}.settled(inner).value
		}
	case string:
		template := f.template()
		used := template.Variables()
		if len(used) > 0 && !slices.ContainsFunc(used, func(variable string) bool { return f.paramOf(variable) == nil }) {
			f.value = f.valueOf(template, sort)
		}
	}
	return f
}

func (f field) valueOf(template *expression.Template, sort standing) any {
	for _, variable := range template.Variables() {
		p := f.paramOf(variable)
		_, isMap := p.value.(map[string]any)
		if template.Source() != variable || isMap || p.standing != "" && p.standing != sort {
			p.standing = ofOther // A chart can only put a value where it stands whole.
		} else {
			p.standing = sort
		}
	}
	value, err := template.JSON(f.constants())
	if sort == ofSelector && template.Source() == "" {
		value, err = template.Text(f.constants(), asLabelText)
	}
	items, isList := value.([]any)
	if f.fail(err); value == nil || isList && len(items) == 0 && sort == ofNamespaces {
		f.refuse("the params leave this empty, which would mean all; give it a value")
	}
	return asWritten(value)
}

// asWritten keeps a value from being read as an expression.
func asWritten(decoded any) any {
	switch value := decoded.(type) {
	case string:
		return strings.ReplaceAll(value, "${", "$${")
	case []any:
		for i, item := range value {
			value[i] = asWritten(item)
		}
	case map[string]any:
		for key, entry := range value {
			value[key] = asWritten(entry)
		}
	}
	return decoded
}
