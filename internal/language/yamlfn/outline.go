package yamlfn

import (
	"maps"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

// Outline is what a check of a file's fields needs. Only the command line makes that check, since a pod has no schemas.
type Outline struct {
	Kinds []functions.Kind
	// Variables has the kind of the objects that each variable stands for.
	Variables map[string]functions.Kind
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
	Kind    functions.Kind
	IsPatch bool
}

// Outline returns that of the file, with its kinds settled by these entries of [KindsVariable].
func (f *File) Outline(pins []string) Outline {
	o := Outline{Variables: map[string]functions.Kind{subjectVariable: f.subjectKind.settled(pins)}, Templates: f.templates(), Errorf: f.errorf}
	for _, kind := range f.kinds {
		o.Kinds = append(o.Kinds, kind.settled(pins))
	}
	for _, r := range f.reads {
		o.Variables[r.variable] = r.kind.settled(pins)
	}
	o.Names = slices.AppendSeq(slices.Collect(maps.Keys(o.Variables)), maps.Keys(f.lets))
	if f.patch != nil {
		o.Bodies = append(o.Bodies, Body{f.patch, f.subjectKind.settled(pins), true})
	}
	for _, c := range f.children {
		o.Bodies = append(o.Bodies, Body{c.body, c.kind.settled(pins), false})
	}
	return o
}

// IsYAML reports whether a function is one that a file describes.
func IsYAML(function functions.Function) bool { return function.Image == Image }
