package yamlfn

import (
	"maps"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/expression"
	"github.com/clusterfn/clusterfn/internal/pod/fieldpath"
)

// tracer follows each variable to those that it is computed from.
type tracer struct {
	*loader
	known map[string]expression.Secrecy
	// chain holds the variables that are being followed.
	chain []string
}

// traceSecrets works out which values come from a Secret's data, and refuses them where they would be shown. On the
// way it finds variables that are computed from themselves.
func (l *loader) traceSecrets() {
	t := &tracer{loader: l, known: map[string]expression.Secrecy{}}
	for _, r := range l.reads {
		t.variable(r.variable)
	}
	for _, name := range slices.Sorted(maps.Keys(l.lets)) {
		t.variable(name)
	}
	l.when.Trace(t.variable)
	for _, h := range l.holds {
		h.condition.Trace(t.variable)
		h.message.Trace(t.variable)
	}
	l.patch.Trace(t.variable)
	for _, whole := range []*expression.Template{l.patch, l.patch.Field("metadata")} {
		if whole.Source() != "" && whole.Secrecy != expression.Open {
			l.failf(whole.Path, "this comes from a Secret's data, so all of it would be concealed; give each field an expression of its own")
		}
	}
	for _, c := range l.children {
		c.body.Trace(t.variable)
		t.requireOpen(c.name, c.namespace)
	}
	t.requireOpen(l.deleteAt)
}

func (t *tracer) variable(name string) (secrecy expression.Secrecy) {
	if known, found := t.known[name]; found {
		return known
	}
	r := t.readOf(name)
	if start := slices.Index(t.chain, name); start >= 0 {
		path := expression.Path{"let", name}
		if r != nil {
			path = r.path
		}
		t.failf(path, "this is computed from itself (%s, %s); break the circle", strings.Join(t.chain[start:], ", "), name)
		return expression.Open
	}
	t.chain = append(t.chain, name)
	switch {
	case r != nil:
		t.requireOpen(r.namespace, r.name, r.names, r.selector)
		if r.kind.isSecret() && r.name != nil {
			secrecy = expression.OneSecret
		} else if r.kind.isSecret() {
			secrecy = expression.ListOfSecrets
		}
	case name == subjectVariable && t.subjectKind.isSecret():
		secrecy = expression.OneSecret
	default:
		secrecy = t.lets[name].Trace(t.variable)
	}
	t.chain, t.known[name] = t.chain[:len(t.chain)-1], secrecy
	return secrecy
}

func (t *tracer) requireOpen(templates ...*expression.Template) {
	for _, template := range templates {
		if template.Trace(t.variable) != expression.Open {
			t.failf(template.Path, "this comes from a Secret's data, and would be shown in logs and Events; take it from the Secret's labels or annotations")
		}
	}
}

func (f *File) readOf(variable string) *read {
	if i := slices.IndexFunc(f.reads, func(r *read) bool { return r.variable == variable }); i >= 0 {
		return f.reads[i]
	}
	return nil
}

// concealed lists the fields of a written object that are computed from a Secret's data.
func concealed(kind functions.Kind, object *expression.Template) (fields []functions.Field) {
	for leaf := range object.Leaves() {
		if leaf.Secrecy == expression.Open {
			continue
		}
		var keys []string
		for _, step := range leaf.Path[len(object.Path):] {
			key, isKey := step.(string)
			if !isKey {
				key = "*"
			}
			keys = append(keys, key)
		}
		if kind != functions.Secrets || keys[0] != "data" && keys[0] != "stringData" { // The host conceals those.
			fields = append(fields, functions.Field{Kind: kind, Path: fieldpath.Join(keys...)})
		}
	}
	return fields
}
