package fieldcheck

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
	"github.com/clusterfn/clusterfn/internal/language/expression"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/schemas"
)

// celTypes are those that become each type of JSON.
var celTypes = map[schemas.Type][]*cel.Type{
	schemas.Text:    {cel.StringType, cel.BytesType, cel.TimestampType, cel.DurationType},
	schemas.Number:  {cel.IntType, cel.UintType, cel.DoubleType},
	schemas.Boolean: {cel.BoolType},
	schemas.List:    {cel.ListType(cel.DynType)},
	schemas.Map:     {cel.MapType(cel.DynType, cel.DynType)},
}

// checkWritten checks a part of a patch or of a child.
func (c *Checked) checkWritten(at place, template *expression.Template, body yamlfn.Body) {
	if at.shape == nil {
		return
	}
	if body.IsPatch && (template.EditsList() && at.takes(schemas.List) || template.Field(expression.ReplaceMap) != nil && at.takes(schemas.Map)) {
		for _, key := range template.Keys() {
			c.checkWritten(at, template.Field(key), body)
		}
		return
	}
	if given := c.typesOf(template); len(given) > 0 && !slices.ContainsFunc(given, at.takes) {
		c.refuse(template.Path(), wrongType(at, given[0], template.Computed()), at)
		return
	}
	for _, key := range template.Keys() {
		field := at.field(key)
		switch {
		case field.shape != nil:
			c.checkWritten(field, template.Field(key), body)
		case body.IsPatch && key == yamlfn.DeleteDirective && strings.HasSuffix(at.path, fieldpath.Any), c.isNewer(field):
		case c.isForAnotherKind(field, template.Field(key), body):
		case at.path == "" && !body.IsPatch:
			c.refuse(template.Field(key).Path(), notAmong(key, at, slices.Concat(at.shape.Names(), yamlfn.ChildOptions)), at)
		default:
			c.refuse(template.Field(key).Path(), noField(key, at), at)
		}
	}
	for _, item := range template.Items() {
		c.checkWritten(at.item(), item, body)
	}
	if flow := template.Flow(); flow != nil {
		c.checkBuilt(at, flow, template)
	}
	if text, literal := template.Literal(); literal && holdsBase64(at) {
		if _, err := base64.StdEncoding.DecodeString(text); err != nil {
			c.refuse(template.Path(), "this must be base64; encode it, or put plain text in a Secret's stringData or a ConfigMap's data")
		}
	}
}

func (c *Checked) checkExact(top place, body yamlfn.Body) {
	for i, path := range body.Exact {
		at := top
		for _, key := range fieldpath.Split(path) {
			if at.shape != nil && at.field(key).shape == nil {
				c.refuse(body.Path().Then("exact").Then(i), noField(key, at), at)
			}
			at = at.field(key)
		}
	}
}

// isForAnotherKind reports whether a patch of several kinds has a field that another of them has, and can leave it out.
func (c *Checked) isForAnotherKind(field place, template *expression.Template, body yamlfn.Body) bool {
	for leaf := range template.Leaves() {
		if leaf.Source() == "" {
			return false
		}
	}
	return slices.ContainsFunc(body.Kinds, func(kind functions.Kind) bool {
		other := c.kinds[kind.GroupKind()].shape
		return other == nil || other.At(field.path) != nil
	})
}

func holdsBase64(at place) bool {
	return at.kind.Kind == functions.Secrets && fieldpath.Within(at.path, "data") || at.kind.Kind == functions.ConfigMaps && fieldpath.Within(at.path, "binaryData")
}

// checkBuilt checks the keys of the maps that an expression writes out.
func (c *Checked) checkBuilt(at place, flow *expression.Flow, template *expression.Template) {
	if at.shape == nil || len(c.mistakes) == maxMistakes {
		return
	}
	if flow.Items != nil && at.takes(schemas.List) {
		c.checkBuilt(at.item(), flow.Items, template)
	}
	if !at.takes(schemas.Map) {
		return
	}
	for _, key := range slices.Sorted(maps.Keys(flow.Fields)) {
		field := at.field(key)
		if field.shape == nil && key != yamlfn.DeleteDirective && !c.isNewer(field) {
			c.refuse(template.Path(), noField(key, at), at)
		}
		c.checkBuilt(field, flow.Fields[key], template)
	}
}

// typesOf returns those that a template's value may have. With none, it is null or nothing is known.
func (c *Checked) typesOf(template *expression.Template) (types []schemas.Type) {
	switch {
	case template.IsMap():
		return []schemas.Type{schemas.Map}
	case template.Items() != nil:
		return []schemas.Type{schemas.List}
	case template.Constant() != nil:
		return []schemas.Type{schemas.TypeOf(template.Constant())}
	case !template.Computed():
		return nil
	case template.Source() == "":
		return []schemas.Type{schemas.Text}
	}
	for _, given := range slices.Sorted(maps.Keys(celTypes)) {
		if template.Gives(celTypes[given]...) {
			types = append(types, given)
		}
	}
	// CEL knows no type for a field of an object, but its schema does.
	if flow := template.Flow(); len(types) == len(celTypes) && len(flow.Copies) == 1 && !flow.Opaque() && !strings.Contains(flow.Copies[0].Path, fieldpath.Any) {
		if copied := c.placesOf(flow.Copies[0]); len(copied) == 1 && copied[0].shape != nil {
			return copied[0].shape.Types()
		}
	}
	return types
}

func wrongType(at place, given schemas.Type, computed bool) string {
	wanted, cure := at.shape.Types()[0], "correct the value"
	switch {
	case wanted == schemas.List || wanted == schemas.Map || given == schemas.List || given == schemas.Map:
		cure = "check the indentation, and that a dash starts each item of a list and nothing else"
	case wanted == schemas.Text && computed:
		cure = "write ${string(…)}"
	case wanted == schemas.Text:
		cure = "put it in quotes"
	case wanted == schemas.Number && computed:
		cure = "make all of it one expression, such as ${int(…)}"
	case given == schemas.Text && !computed:
		cure = "write that, with no quotes"
	}
	return fmt.Sprintf("%s must be %s, and this is %s; %s", at, wanted, given, cure)
}
