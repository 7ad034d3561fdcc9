package expression

import (
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
)

// Secrecy says what a value has of a Secret. It is worked out from the text of an expression, so that the fields
// to conceal are known before any object is read.
type Secrecy int

const (
	// Open has nothing of a Secret's data.
	Open Secrecy = iota
	// OneSecret is a whole Secret. Its metadata and type are open.
	OneSecret
	// ListOfSecrets has whole Secrets as its items. Its length is open.
	ListOfSecrets
	// Secret is a Secret's data, or was computed from it.
	Secret
)

var openFields = []string{"apiVersion", "kind", "metadata", "type", "immutable"}

// either is the secrecy of a value that may be a or b.
func either(a, b Secrecy) Secrecy {
	if a == Open || b == Open || a == b {
		return max(a, b)
	}
	return Secret
}

// derived is the secrecy of what is computed from values.
func derived(values ...Secrecy) Secrecy {
	if slices.ContainsFunc(values, func(value Secrecy) bool { return value != Open }) {
		return Secret
	}
	return Open
}

// Trace sets the Secrecy of the template and of its parts, given that of each variable. It calls variable for
// each one that the template uses, so it also tells which those are. It may be called on nil.
func (t *Template) Trace(variable func(name string) Secrecy) Secrecy {
	if t == nil {
		return Open
	}
	t.Secrecy = Open
	for _, part := range t.below() {
		t.Secrecy = derived(t.Secrecy, part.Trace(variable))
	}
	for _, part := range t.parts {
		if part.program == nil {
			continue
		}
		walk := tracer{variable: variable, touched: &part.program.secret}
		result := walk.of(part.program.parsed)
		part.program.secret = part.program.secret || result != Open // A whole Secret has its data too.
		if len(t.parts) > 1 {
			result = derived(t.Secrecy, result)
		}
		t.Secrecy = result
	}
	return t.Secrecy
}

type tracer struct {
	variable func(name string) Secrecy
	// locals are the variables of the loops around the expression.
	locals  map[string]Secrecy
	touched *bool
}

func (t tracer) of(e ast.Expr) (result Secrecy) {
	switch e.Kind() {
	case ast.IdentKind:
		var isLocal bool
		if result, isLocal = t.locals[e.AsIdent()]; !isLocal {
			result = t.variable(strings.TrimPrefix(e.AsIdent(), ".")) // A leading dot passes over the locals.
		}
	case ast.SelectKind:
		result = field(t.of(e.AsSelect().Operand()), e.AsSelect().FieldName())
	case ast.CallKind:
		result = t.ofCall(e.AsCall())
	case ast.ComprehensionKind:
		result = t.ofLoop(e.AsComprehension())
	case ast.ListKind:
		for _, item := range e.AsList().Elements() {
			result = either(result, t.of(item))
		}
		if result == OneSecret {
			return ListOfSecrets
		}
		result = derived(result)
	case ast.MapKind:
		for _, entry := range e.AsMap().Entries() {
			result = derived(result, t.of(entry.AsMapEntry().Key()), t.of(entry.AsMapEntry().Value()))
		}
	case ast.StructKind:
		for _, entry := range e.AsStruct().Fields() {
			result = derived(result, t.of(entry.AsStructField().Value()))
		}
	default:
	}
	*t.touched = *t.touched || result == Secret
	return result
}

func field(of Secrecy, name string) Secrecy {
	if of == OneSecret && slices.Contains(openFields, name) {
		return Open
	}
	return derived(of)
}

func (t tracer) ofCall(call ast.CallExpr) Secrecy {
	operands := call.Args()
	if call.IsMemberFunction() {
		operands = append([]ast.Expr{call.Target()}, operands...)
	}
	args := make([]Secrecy, len(operands))
	for i, operand := range operands {
		args[i] = t.of(operand)
	}
	switch name := call.FunctionName(); {
	case name == operators.Index || name == operators.OptIndex || name == operators.OptSelect:
		if args[0] == ListOfSecrets && args[1] == Open {
			return OneSecret
		}
		return either(field(args[0], textOf(operands[1].AsLiteral())), derived(args[1]))
	case name == operators.Conditional:
		return either(derived(args[0]), either(args[1], args[2]))
	case name == operators.Add && either(args[0], args[1]) == ListOfSecrets:
		return ListOfSecrets
	case name == overloads.Size && len(args) == 1 && args[0] == ListOfSecrets:
		return Open
	case (name == operators.Equals || name == operators.NotEquals) && args[0] == OneSecret && operands[1].Kind() == ast.LiteralKind:
		return Open // It asks whether an optional Secret exists.
	}
	return derived(args...)
}

func (t tracer) ofLoop(loop ast.ComprehensionExpr) Secrecy {
	over, result := t.of(loop.IterRange()), t.of(loop.AccuInit())
	index, item := derived(over), derived(over)
	if over == ListOfSecrets {
		index, item = Open, OneSecret
	}
	outer := t.locals
	t.locals = map[string]Secrecy{}
	maps.Copy(t.locals, outer)
	t.locals[loop.AccuVar()], t.locals[loop.IterVar()] = result, item
	if loop.HasIterVar2() {
		t.locals[loop.IterVar()], t.locals[loop.IterVar2()] = index, item
	}
	// One turn is enough: CEL's macros only add to their result, and never take it apart. The number of turns
	// tells as much as an index does.
	t.locals[loop.AccuVar()] = either(index, either(result, t.of(loop.LoopStep())))
	return t.of(loop.Result())
}

// names reports whether the expression has a key in its own text.
func (p *program) names(key string) (found bool) {
	ast.PostOrderVisit(p.parsed, ast.NewExprVisitor(func(e ast.Expr) {
		found = found || e.Kind() == ast.SelectKind && e.AsSelect().FieldName() == key || e.Kind() == ast.LiteralKind && textOf(e.AsLiteral()) == key
	}))
	return found
}
