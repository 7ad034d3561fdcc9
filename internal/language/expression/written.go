package expression

import "github.com/clusterfn/clusterfn/internal/control/fieldpath"

// The keys of a map that stands in the place of a list, and says which items to add to it and remove from it.
const (
	AddItems    = "$add"
	RemoveItems = "$remove"
)

// ReplaceMap is the one key of a map that stands in the place of another, which is then not merged.
const ReplaceMap = "$replace"

// EditsList reports whether a template has [AddItems] or [RemoveItems].
func (t *Template) EditsList() bool { return t.Field(AddItems) != nil || t.Field(RemoveItems) != nil }

// Written is one field that a template gives an object.
type Written struct {
	// Path is a [fieldpath] in that object.
	Path   string
	Inputs []Input
	// By is the part of the template that has the field.
	By *Template
}

// Written lists the fields of a traced template for an object. It looks into the maps that expressions write out.
func (t *Tracer) Written(object *Template) ([]Written, error) {
	var all []Written
	// below pays for a path before it makes one.
	below := func(path, key string) string {
		if !t.pay(1 + (len(path)+len(key))/bytesPerStep) {
			return ""
		}
		return fieldpath.Below(path, key)
	}
	var visitFlow func(by *Template, path string, flow *Flow, around []Input)
	visitFlow = func(by *Template, path string, flow *Flow, around []Input) {
		if !t.pay(len(around)) {
			return
		}
		if flow.Opaque() || flow.Copies != nil || flow.Items != nil || len(flow.Fields) == 0 {
			inputs := t.union(t.inputs(flow), around)
			t.pay(len(inputs))
			all = append(all, Written{path, inputs, by})
			return
		}
		for key, field := range flow.Fields {
			visitFlow(by, below(path, key), field, t.union(around, flow.uses))
		}
	}
	var visit func(template *Template, path string)
	visit = func(template *Template, path string) {
		for _, key := range template.keys {
			if key == AddItems || key == RemoveItems || key == ReplaceMap {
				visit(template.fields[key], path)
			} else {
				visit(template.fields[key], below(path, key))
			}
		}
		for _, item := range template.items {
			visit(item, below(path, fieldpath.Any))
		}
		if template.fields == nil && template.items == nil {
			visitFlow(template, path, t.FlowOf(template), nil)
		}
	}
	if object != nil {
		visit(object, "")
	}
	if !t.pay(0) {
		return nil, &FieldError{object.Path(), errIntricate}
	}
	return all, nil
}
