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
	for _, c := range l.children {
		t.traceChild(c)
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
	l.checkOrder()
	var err error
	l.patched, err = t.Written(l.patch)
	l.fail(err)
	for _, c := range l.children {
		c.written, err = t.Written(c.body)
		l.fail(err)
	}
}

func (t *variableTracer) traceChild(c *child) {
	if t.fail(t.Trace(c.forEach)); c.forEach != nil && t.err == nil {
		t.known[c.item] = t.ItemOf(c.forEach)
		defer delete(t.known, c.item)
	}
	for _, template := range c.templates() {
		t.fail(t.Trace(template))
	}
}

// checkOrder refuses a use of a live child, or of the time of a change, where that is not known yet.
func (l *loader) checkOrder() {
	check := func(templates []*expression.Template, known []*child) {
		for _, template := range templates {
			for _, variable := range l.variablesOf(template) {
				if c := l.identified[variable]; c != nil && !slices.Contains(known, c) {
					l.failf(template.Path(), "%s is not known here; use it in the patch, in a later child, or in that child's when", variable)
				}
			}
		}
	}
	if slices.ContainsFunc(l.variablesOf(l.tracked), func(variable string) bool { return strings.HasPrefix(variable, lastChangePrefix) }) {
		l.failf(l.tracked.Path(), "a value that is computed from lastChange could change with each change that is noted; leave that out")
	}
	check([]*expression.Template{l.when}, nil)
	for _, r := range l.reads {
		check(r.templates(), nil)
	}
	for i, c := range l.children {
		check([]*expression.Template{c.forEach, c.name, c.namespace}, l.children[:i])
		check(c.templates(), l.children[:i+1])
	}
}

// variablesOf returns those that a template names, also by way of let.
func (b *body) variablesOf(template *expression.Template) []string {
	all := template.Variables()
	for i := 0; i < len(all); i++ {
		for _, variable := range b.lets[all[i]].Variables() {
			if !slices.Contains(all, variable) {
				all = append(all, variable)
			}
		}
	}
	return all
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
	case t.lets[name] != nil:
		t.fail(t.Trace(t.lets[name]))
		if t.err == nil {
			flow = t.FlowOf(t.lets[name])
		}
	case name == hashesVariable:
		t.fail(t.Trace(t.tracked))
		flow = t.DigestOf(t.tracked)
	case name+"." == childrenPrefix:
		flow.Fields = map[string]*expression.Flow{}
		for variable, c := range t.identified {
			live := expression.Object(variable)
			if c.forEach != nil {
				live = expression.Objects(variable)
			}
			flow.Fields[strings.TrimPrefix(variable, childrenPrefix)] = live
		}
	default: // It is params, a time of lastChange or one of CEL's types, none of which has anything of an object.
	}
	t.chain = t.chain[:len(t.chain)-1]
	t.known[name] = flow
	return flow
}
