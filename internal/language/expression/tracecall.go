package expression

import (
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"

	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
)

// digesting are the functions whose result is a hash or a truth value.
var digesting = []string{
	"sha256", operators.Equals, operators.NotEquals, operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals,
	operators.LogicalAnd, operators.LogicalOr, operators.LogicalNot, operators.NotStrictlyFalse, operators.In,
	overloads.Matches, overloads.Contains, overloads.StartsWith, overloads.EndsWith, "sets.contains", "sets.equivalent", "sets.intersects", "isSorted",
	"selects", "within", "after",
}

// callee returns a call's name and all its operands. Until it is checked, base64.decode(x) looks like a call on base64.
// A loop's variable may have a library's name, and then counts as an operand.
func (w walk) callee(call ast.CallExpr) (name string, operands []ast.Expr) {
	switch {
	case !call.IsMemberFunction():
		return call.FunctionName(), call.Args()
	case slices.Contains(libraries, call.Target().AsIdent()) && w.locals[call.Target().AsIdent()] == nil:
		return call.Target().AsIdent() + "." + call.FunctionName(), call.Args()
	}
	return call.FunctionName(), append([]ast.Expr{call.Target()}, call.Args()...)
}

func (w walk) ofCall(call ast.CallExpr) *Flow {
	name, operands := w.callee(call)
	args := make([]*Flow, len(operands))
	for i, operand := range operands {
		args[i] = w.of(operand)
	}
	if passed := w.passedOn(name, args); passed != nil {
		return passed
	}
	switch {
	case name == overloads.Size || name == "hasValue":
		return &Flow{uses: w.outline(args[0])}
	case (name == operators.Equals || name == operators.NotEquals) && operands[1].Kind() == ast.LiteralKind:
		return &Flow{uses: w.outline(args[0])} // As in source != null. A single value has nothing below it.
	case name == operators.In && args[0].text != "":
		return &Flow{uses: w.union(w.outline(w.field(args[1], args[0].text, true)), w.digest(args[1].Items))}
	}
	var inputs []Input
	for _, arg := range args {
		inputs = w.union(inputs, w.inputs(arg))
	}
	w.found.touched = w.union(w.found.touched, inputs)
	if name == "within" || name == "after" {
		w.found.timed = w.union(w.found.timed, inputs)
	}
	if slices.Contains(digesting, name) {
		return &Flow{uses: w.atMost(Digest, inputs)}
	}
	return &Flow{opaque: true, uses: inputs}
}

// passedOn returns the flow of a call whose result is made of its arguments, and nil for any other call.
func (w walk) passedOn(name string, args []*Flow) *Flow {
	switch name {
	case operators.Index, operators.OptIndex, operators.OptSelect:
		if args[1].text != "" {
			return w.field(args[0], args[1].text, false)
		}
		w.found.touched = w.union(w.found.touched, w.inputs(args[1]))
		return w.using(w.below(args[0], fieldpath.Any), w.inputs(args[1]))
	case operators.Conditional:
		return w.using(w.either(args[1], args[2]), w.digest(args[0]))
	case operators.Add, "or", "orValue":
		return w.using(w.either(args[0], args[1]), nil) // It is no longer a text that is written out.
	case overloads.TypeConvertDyn, "optional.of", "optional.ofNonZeroValue", "value", "optional.unwrap", "unwrapOpt", "reverse":
		return w.using(args[0], nil)
	case "merge":
		return w.using(w.either(args[0], args[1]), nil)
	case "pick", "omit":
		return w.using(args[0], w.digest(args[1]))
	case "optional.none":
		return &Flow{}
	case "first", "last":
		return w.below(args[0], fieldpath.Any)
	case "distinct", "sort", "@sortByAssociatedKeys":
		return w.using(args[0], w.digest(args[len(args)-1]))
	case "slice":
		bounds := w.inputs(w.either(args[1], args[2]))
		w.found.touched = w.union(w.found.touched, bounds)
		return w.using(args[0], bounds)
	case "cel.@mapInsert":
		if len(args) == 2 {
			return w.either(args[0], args[1])
		}
		return w.withEntry(args[0], args[1], args[2])
	case "flatten":
		if len(args) == 1 {
			items := w.below(args[0], fieldpath.Any)
			return &Flow{Items: w.either(items, w.below(items, fieldpath.Any)), uses: w.union(w.outline(args[0]), w.outline(items))}
		}
	}
	return nil
}
