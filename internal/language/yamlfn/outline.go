package yamlfn

import (
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

// ChildOptions are the fields of a child that are not its object's.
var ChildOptions = []string{"adopt", "exact", "forEach", "id", "keep", "when"}

// Outline is what a check of a file's fields needs. Only the command line makes that check, since a pod has no schemas.
type Outline struct {
	Kinds []functions.Kind
	// Variables has the kinds of the objects that each variable may stand for.
	Variables map[string][]functions.Kind
	// Names are those of all variables.
	Names []string
	// Bodies are the patch and the children, and Templates all that can have an expression.
	Bodies    []Body
	Templates []*expression.Template
	// Errorf returns an error with the file and the line of a field.
	Errorf func(path expression.Path, format string, args ...any) error
}

// Body is a patch or a child.
type Body struct {
	*expression.Template
	// Kinds has more than one for the patch of a function that works on several.
	Kinds   []functions.Kind
	IsPatch bool
	// Exact are the paths that a child lists as that.
	Exact []string
}

// Outline returns that of the file, with its kinds settled by these entries of [KindsVariable].
func (f *File) Outline(pins []string) Outline {
	o := Outline{Variables: map[string][]functions.Kind{}, Errorf: f.errorf}
	for _, kind := range f.kinds {
		o.Kinds = append(o.Kinds, kind.settled(pins))
	}
	for _, j := range f.jobs {
		o.Names = j.names
		for _, name := range j.names {
			if kind := j.kindIn(name).settled(pins); !slices.Contains(o.Variables[name], kind) {
				o.Variables[name] = append(o.Variables[name], kind)
			}
		}
		for _, template := range j.templates() {
			if !slices.Contains(o.Templates, template) {
				o.Templates = append(o.Templates, template)
			}
		}
		o.addBody(Body{Template: j.patch, IsPatch: true}, j.subjectKind.settled(pins))
		for _, c := range j.children {
			o.addBody(Body{Template: c.body, Exact: c.exact}, c.kind.settled(pins))
		}
	}
	return o
}

func (o *Outline) addBody(body Body, kind functions.Kind) {
	switch i := slices.IndexFunc(o.Bodies, func(known Body) bool { return known.Template == body.Template }); {
	case body.Template == nil:
	case i < 0:
		body.Kinds = []functions.Kind{kind}
		o.Bodies = append(o.Bodies, body)
	case body.IsPatch:
		o.Bodies[i].Kinds = append(o.Bodies[i].Kinds, kind)
	}
}

// IsYAML reports whether a function is one that a file describes.
func IsYAML(function functions.Function) bool { return function.Image == Image }
