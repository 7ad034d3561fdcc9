package yamlfn

import (
	"maps"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/internal/language/expression"
)

// variableTracer follows each variable to those that it is computed from.
type variableTracer struct {
	*loader
	expression.Tracer
	known map[string]*expression.Flow
	// chain holds the variables that are being followed.
	chain []string
}

// trace works out what each expression reads, and what each written field is computed from. On the way it finds
// variables that are computed from themselves.
func (l *loader) trace() {
	t := &variableTracer{loader: l, known: map[string]*expression.Flow{subjectVariable: expression.Object(subjectVariable)}}
	t.Variable = t.variable
	for _, r := range l.reads {
		t.variable(r.variable)
	}
	for _, name := range slices.Sorted(maps.Keys(l.lets)) {
		t.variable(name)
	}
	for _, template := range l.templates() {
		l.fail(t.Trace(template))
	}
	if l.err != nil {
		return
	}
	for _, r := range l.reads {
		if flow := r.name.Flow(); flow != nil && flow.Items != nil && flow.Copies == nil && !flow.Opaque() {
			l.failf(r.name.Path(), "this gives a list; for several objects, use names")
		}
	}
	var err error
	l.patched, err = t.Written(l.patch)
	l.fail(err)
	for _, c := range l.children {
		c.written, err = t.Written(c.body)
		l.fail(err)
	}
}

func (t *variableTracer) variable(name string) *expression.Flow {
	if known := t.known[name]; known != nil {
		return known
	}
	r, flow := t.readOf(name), &expression.Flow{}
	if start := slices.Index(t.chain, name); start >= 0 {
		path := expression.Path{"let", name}
		if r != nil {
			path = r.path
		}
		t.failf(path, "this is computed from itself (%s, %s); break the circle", strings.Join(t.chain[start:], ", "), name)
		return flow
	}
	t.chain = append(t.chain, name)
	switch {
	case r != nil:
		for _, template := range r.templates() {
			t.fail(t.Trace(template))
		}
		flow = expression.Objects(name)
		if r.name != nil {
			flow = expression.Object(name)
		}
	case t.lets[name] != nil: // Any other name is one of CEL's types.
		t.fail(t.Trace(t.lets[name]))
		if t.err == nil {
			flow = t.FlowOf(t.lets[name])
		}
	}
	t.chain = t.chain[:len(t.chain)-1]
	t.known[name] = flow
	return flow
}

func (f *File) readOf(variable string) *read {
	if i := slices.IndexFunc(f.reads, func(r *read) bool { return r.variable == variable }); i >= 0 {
		return f.reads[i]
	}
	return nil
}

// kindIn returns the kind of the objects that a variable stands for.
func (f *File) kindIn(variable string) *kindName {
	if r := f.readOf(variable); r != nil {
		return r.kind
	}
	return f.subjectKind
}

// templates returns those that say what is read. Some are nil.
func (r *read) templates() []*expression.Template {
	return []*expression.Template{r.namespace, r.name, r.names, r.selector}
}

// templates returns all of a file's.
func (f *File) templates() (all []*expression.Template) {
	for _, r := range f.reads {
		all = append(all, r.templates()...)
	}
	for _, name := range slices.Sorted(maps.Keys(f.lets)) {
		all = append(all, f.lets[name])
	}
	all = append(all, f.when)
	for _, h := range f.holds {
		all = append(all, h.condition, h.message)
	}
	all = append(all, f.patch, f.deleteAt)
	for _, c := range f.children {
		all = append(all, c.body)
	}
	return slices.DeleteFunc(all, func(template *expression.Template) bool { return template == nil })
}
