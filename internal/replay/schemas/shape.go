// Package schemas knows the fields of kinds: the built-in ones from Kubernetes' own modules, and others from a CRD or
// from an API server's OpenAPI document. All take the form that server-side apply uses, so one walk serves for each.
package schemas

import (
	smd "sigs.k8s.io/structured-merge-diff/v6/schema"

	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
)

// Type is a sort of JSON value, in the words of a message.
type Type string

// The types that a schema tells apart.
const (
	Text    Type = "text"
	Number  Type = "a number"
	Boolean Type = "true or false"
	List    Type = "a list"
	Map     Type = "a map"
)

// TypeOf returns the type of decoded JSON, or "" for null.
func TypeOf(value any) Type {
	switch value.(type) {
	case string:
		return Text
	case int64, float64:
		return Number
	case bool:
		return Boolean
	case []any:
		return List
	case map[string]any:
		return Map
	}
	return ""
}

// Shape is what may stand at one place in an object.
type Shape struct {
	schema *smd.Schema
	atom   smd.Atom
	// isObject is set at the top of an object, whose metadata no CRD describes.
	isObject bool
}

func (s *Shape) resolve(ref smd.TypeRef) *Shape {
	atom, found := s.schema.Resolve(ref)
	if !found || atom == (smd.Atom{}) {
		return nil
	}
	return &Shape{schema: s.schema, atom: atom}
}

// Field returns the shape under a key, or nil if there can be no such key.
func (s *Shape) Field(key string) *Shape {
	if s.atom.Map == nil {
		return nil
	}
	if s.isObject && (key == "metadata" || key == "apiVersion" || key == "kind") {
		return common().Field(key)
	}
	if field, named := s.atom.FindField(key); named {
		return s.resolve(field.Type)
	}
	return s.resolve(s.atom.Map.ElementType)
}

// Item returns the shape of a list's items, or of the entries of a map whose keys are free. Else it is nil.
func (s *Shape) Item() *Shape {
	switch {
	case s.atom.Map != nil:
		return s.resolve(s.atom.Map.ElementType)
	case s.atom.List != nil:
		return s.resolve(s.atom.List.ElementType)
	}
	return nil
}

// At returns the shape at a [fieldpath], or nil if there can be nothing there.
func (s *Shape) At(path string) *Shape {
	for _, key := range fieldpath.Split(path) {
		switch {
		case s == nil:
		case key == fieldpath.Any:
			s = s.Item()
		default:
			s = s.Field(key)
		}
	}
	return s
}

// Names returns those of a map's fields.
func (s *Shape) Names() (names []string) {
	if s.atom.Map == nil {
		return nil
	}
	for _, field := range s.atom.Fields {
		names = append(names, field.Name)
	}
	return names
}

// Keys returns the fields that tell a list's items apart.
func (s *Shape) Keys() []string {
	if s.atom.List == nil {
		return nil
	}
	return s.atom.Keys
}

var scalarTypes = map[smd.Scalar][]Type{
	smd.String: {Text}, smd.Numeric: {Number}, smd.Boolean: {Boolean},
	smd.Untyped: {Text, Number, Boolean}, // As a quantity and a port are.
}

// Types returns those that a value may have.
func (s *Shape) Types() (types []Type) {
	if s.atom.Scalar != nil {
		types = append(types, scalarTypes[*s.atom.Scalar]...)
	}
	if s.atom.List != nil {
		types = append(types, List)
	}
	if s.atom.Map != nil {
		types = append(types, Map)
	}
	return types
}
