package expression

import (
	"cmp"
	"maps"
	"slices"

	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
)

// Input is a place in an object that a value is computed from.
type Input struct {
	// Variable stands for the object, or for a list that has it.
	Variable string
	// Path is a [fieldpath] in the object.
	Path   string
	Extent Extent
}

// Extent says how much of an input a value can tell.
type Extent int

const (
	// Outline is whether the input is there, its size or its keys. It tells nothing of the values below the input.
	Outline Extent = iota
	// Digest is a hash of the input, or the outcome of a test of it.
	Digest
	// Whole is the input itself, in any form.
	Whole
	// InKey is the input in the key of a map.
	InKey
)

// Flow is what the text of an expression says of its value. The zero Flow is a constant.
type Flow struct {
	// Copies are the inputs that the value may simply be.
	Copies []Input
	// Fields are those of a map that the file builds, as far as their keys are written out. Items is for a list.
	Fields map[string]*Flow
	Items  *Flow
	// entries is for the keys of such a map that are computed.
	entries *Flow
	// opaque says that the value may be something else again, of which nothing is known.
	opaque bool
	// uses are the other inputs that it is computed from.
	uses []Input
	// text is set for a text that is written out.
	text string
}

// Object returns the flow of a variable that stands for one object.
func Object(variable string) *Flow { return &Flow{Copies: []Input{{variable, "", Whole}}} }

// Objects returns the flow of a variable that stands for a list of objects.
func Objects(variable string) *Flow { return &Flow{Items: Object(variable)} }

// Opaque reports whether the value may be anything but its Copies, Fields and Items.
func (f *Flow) Opaque() bool { return f.opaque || f.entries != nil }

func compareInputs(a, b Input) int {
	return cmp.Or(cmp.Compare(a.Variable, b.Variable), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Extent, b.Extent))
}

// The methods below never change a flow, so flows share their parts. Each pays for what it builds.

func (t *Tracer) union(a, b []Input) []Input {
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 || !t.pay(len(a)+len(b)) {
		return a
	}
	all := slices.Concat(a, b)
	slices.SortFunc(all, compareInputs)
	return slices.Compact(all)
}

// either is the flow of a value that may be a or b. One of them may be nil.
func (t *Tracer) either(a, b *Flow) *Flow {
	if a == nil || b == nil || a == b || !t.pay(1+len(a.Fields)+len(b.Fields)) {
		return cmp.Or(a, b)
	}
	joined := &Flow{
		Copies: t.union(a.Copies, b.Copies), uses: t.union(a.uses, b.uses), opaque: a.opaque || b.opaque,
		Items: t.either(a.Items, b.Items), entries: t.either(a.entries, b.entries), Fields: map[string]*Flow{},
	}
	maps.Copy(joined.Fields, a.Fields)
	for key, field := range b.Fields {
		joined.Fields[key] = t.either(joined.Fields[key], field)
	}
	return joined
}

// using adds inputs to a flow.
func (t *Tracer) using(f *Flow, inputs []Input) *Flow { return t.either(f, &Flow{uses: inputs}) }

// below is the flow of a field, or with [fieldpath.Any] of any field or item.
func (t *Tracer) below(f *Flow, key string) *Flow {
	found := &Flow{opaque: f.opaque, uses: f.uses}
	for _, input := range f.Copies {
		input.Path = fieldpath.Below(input.Path, key)
		if t.pay(1 + len(input.Path)/bytesPerStep) {
			found.Copies = append(found.Copies, input)
		}
	}
	found = t.either(found, f.entries)
	if key != fieldpath.Any {
		return t.either(found, f.Fields[key])
	}
	for _, field := range f.Fields {
		found = t.either(found, field)
	}
	return t.either(found, f.Items)
}

// inputs returns all that a value is computed from.
func (t *Tracer) inputs(f *Flow) []Input {
	if f == nil || !t.pay(1) {
		return nil
	}
	all := t.union(t.union(f.Copies, f.uses), t.union(t.inputs(f.Items), t.inputs(f.entries)))
	for _, field := range f.Fields {
		all = t.union(all, t.inputs(field))
	}
	return all
}

// atMost lowers the extent of inputs.
func (t *Tracer) atMost(extent Extent, inputs []Input) []Input {
	if !t.pay(len(inputs)) {
		return nil
	}
	lowered := slices.Clone(inputs)
	for i := range lowered {
		lowered[i].Extent = min(lowered[i].Extent, extent)
	}
	return lowered
}

// digest returns the inputs of a hash or a test of a value.
func (t *Tracer) digest(f *Flow) []Input { return t.atMost(Digest, t.inputs(f)) }

// outline returns the inputs of a value's presence, size or keys.
func (t *Tracer) outline(f *Flow) []Input {
	uses := f.uses
	if f.Items != nil { // An item may be optional.none().
		uses = t.union(uses, f.Items.uses)
	}
	return t.union(t.atMost(Outline, f.Copies), t.atMost(Digest, uses))
}

// withEntry is the flow of a map that has one more entry.
func (t *Tracer) withEntry(f, key, value *Flow) *Flow {
	if key.text != "" {
		return t.either(f, &Flow{Fields: map[string]*Flow{key.text: value}})
	}
	uses := t.atMost(InKey, t.inputs(key))
	for i := range uses {
		if uses[i].Extent > Outline {
			uses[i].Extent = InKey
		}
	}
	return t.either(f, &Flow{entries: value, uses: uses})
}
