package expression

import (
	"errors"
	"maps"
	"strings"

	"github.com/google/cel-go/common/ast"

	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
)

// maxTraceSteps bounds the work for one file. Values that are built from each other can double it at each turn.
const maxTraceSteps = 500_000

var errIntricate = errors.New("the fields and expressions are too many, or build on each other in too many ways, to be checked; simplify them, or split the function")

// Tracer works out from the text of a file's expressions which places of which objects each one reads. That tells,
// before any object is read, which fields to conceal, which values a tenant controls, and which names are misspelt.
//
// CEL's own type check cannot stand in for it. That refuses a list of mixed types, which is how one loop goes over
// both a pod's volumes and its variables.
type Tracer struct {
	// Variable returns the flow of a variable of the file.
	Variable func(name string) *Flow

	steps int
}

// Access is an expression's use of a key that is written out.
type Access struct {
	Key string
	// Of are the inputs that it may be a key of. With none, it is used on a list that the file builds or reads.
	Of []Input
	// ByIn says that the operator in looks for it, which also works on a list.
	ByIn bool
	// At is the first field of the file that has the expression, and Expression is that quoted for a message.
	At         *Template
	Expression string
}

// trace is what a Tracer has found of one expression.
type trace struct {
	flow *Flow
	// inputs are those of its result. touched adds those that only an error could tell of.
	inputs, touched []Input
	accesses        []Access
	// timed are those that it gives to a clock.
	timed []Input
}

func (t *Tracer) pay(steps int) bool {
	t.steps += steps
	return t.steps <= maxTraceSteps
}

// Trace goes through a template's expressions. It may be given nil. An error is a [*FieldError].
func (t *Tracer) Trace(template *Template) error {
	for leaf := range template.Leaves() {
		for _, piece := range leaf.parts {
			if piece.program != nil && piece.program.flow == nil {
				t.traceProgram(piece.program)
			}
		}
		if !t.pay(0) {
			return &FieldError{leaf.Path(), errIntricate}
		}
	}
	return nil
}

func (t *Tracer) traceProgram(p *program) {
	var found trace
	found.flow = walk{Tracer: t, found: &found}.of(p.parsed)
	found.inputs = t.inputs(found.flow)
	found.touched = t.union(found.touched, found.inputs)
	p.trace = found
}

// FlowOf returns the flow of a template that has been traced, for a variable.
func (t *Tracer) FlowOf(template *Template) *Flow {
	flow := &Flow{}
	switch {
	case template.IsMap():
		flow.Fields = map[string]*Flow{}
		for key, field := range template.fields {
			flow.Fields[key] = t.FlowOf(field)
		}
	case template.items != nil:
		for _, item := range template.items {
			flow.Items = t.either(flow.Items, t.FlowOf(item))
		}
	case template.Flow() != nil:
		return template.Flow()
	default:
		flow.text, _ = template.Literal()
		if t.pay(0) {
			flow.uses = template.Inputs()
			t.pay(len(flow.uses))
		}
	}
	return flow
}

// DigestOf returns the flow of a hash of a template that has been traced.
func (t *Tracer) DigestOf(template *Template) *Flow { return &Flow{uses: t.digest(t.FlowOf(template))} }

// ItemOf returns the flow of the variable of [Scope.Each].
func (t *Tracer) ItemOf(over *Template) *Flow {
	all := t.FlowOf(over)
	item := t.using(t.below(all, fieldpath.Any), t.outline(all))
	if all.Items != nil {
		return item
	}
	entry := &Flow{Fields: map[string]*Flow{"key": {uses: t.union(t.outline(all), all.uses)}, "value": item}}
	if all.Copies == nil && !all.opaque {
		return entry
	}
	return t.either(item, entry)
}

// walk goes through one expression.
type walk struct {
	*Tracer
	// locals are the variables of the loops around the expression.
	locals map[string]*Flow
	found  *trace
}

func (w walk) of(e ast.Expr) *Flow {
	flow := &Flow{}
	switch e.Kind() {
	case ast.LiteralKind:
		flow.text = textOf(e.AsLiteral())
	case ast.IdentKind:
		if local := w.locals[e.AsIdent()]; local != nil {
			return local
		}
		return w.Variable(strings.TrimPrefix(e.AsIdent(), ".")) // A leading dot passes over the locals.
	case ast.SelectKind:
		flow = w.field(w.of(e.AsSelect().Operand()), e.AsSelect().FieldName(), false)
		if e.AsSelect().IsTestOnly() {
			return &Flow{uses: w.outline(flow)}
		}
	case ast.CallKind:
		return w.ofCall(e.AsCall())
	case ast.ComprehensionKind:
		return w.ofLoop(e.AsComprehension())
	case ast.ListKind:
		for _, item := range e.AsList().Elements() {
			flow.Items = w.either(flow.Items, w.of(item))
		}
	case ast.MapKind:
		for _, entry := range e.AsMap().Entries() {
			flow = w.withEntry(flow, w.of(entry.AsMapEntry().Key()), w.of(entry.AsMapEntry().Value()))
		}
	case ast.StructKind:
		flow.opaque = true
		for _, entry := range e.AsStruct().Fields() {
			flow.uses = w.union(flow.uses, w.inputs(w.of(entry.AsStructField().Value())))
		}
	default:
	}
	return flow
}

// field notes the use of a key, unless the value may be a map that only the file knows.
func (w walk) field(of *Flow, key string, byIn bool) *Flow {
	onlyList := of.Items != nil && len(of.Fields) == 0 && !byIn
	if !of.Opaque() && of.Fields[key] == nil && (len(of.Copies) > 0 || onlyList) {
		w.pay(len(of.Copies))
		w.found.accesses = append(w.found.accesses, Access{Key: key, Of: of.Copies, ByIn: byIn})
	}
	return w.below(of, key)
}

func (w walk) ofLoop(loop ast.ComprehensionExpr) *Flow {
	over, result := w.of(loop.IterRange()), w.of(loop.AccuInit())
	outer := w.locals
	w.locals = map[string]*Flow{}
	maps.Copy(w.locals, outer)
	w.locals[loop.AccuVar()] = result
	// With one variable, a loop over a map gets keys. Taking them for values errs on the safe side.
	item := w.below(over, fieldpath.Any)
	w.locals[loop.IterVar()] = item
	if loop.HasIterVar2() {
		w.locals[loop.IterVar()] = &Flow{uses: w.union(w.outline(over), over.uses)}
		w.locals[loop.IterVar2()] = item
	}
	// One turn is enough: CEL's macros only add to their result, and never take it apart.
	w.locals[loop.AccuVar()] = w.using(w.either(result, w.of(loop.LoopStep())), w.outline(over))
	return w.of(loop.Result())
}
