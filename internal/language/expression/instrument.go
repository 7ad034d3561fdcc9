package expression

import (
	"cmp"
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// The functions that instrument adds. No user can write these names.
const (
	// stepFunction pays for one turn of a loop.
	stepFunction = "@step"
	// rangeFunction gives a loop over a map a fixed order.
	rangeFunction = "@range"
	// keyFunction pays for hashing a key.
	keyFunction = "@key"
)

// instrument turns the work that is not a call into calls, so that it is counted too. It also lets one branch
// of a ? : be null or optional.none(), whatever the type of the other: that is how a patch removes or skips a field.
func instrument(tree *ast.AST) {
	factory, lastID := ast.NewExprFactory(), ast.MaxID(tree)
	id := func() int64 { lastID++; return lastID }
	call := func(function string, args ...ast.Expr) ast.Expr { return factory.NewCall(id(), function, args...) }
	key := func(e ast.Expr) ast.Expr {
		if e.Kind() == ast.LiteralKind {
			return e
		}
		return call(keyFunction, e)
	}
	ast.PostOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		switch e.Kind() {
		case ast.ComprehensionKind:
			loop := e.AsComprehension()
			step := call(stepFunction, factory.NewLiteral(id(), types.Int(nodes(loop.LoopStep()))))
			e.SetKindCase(factory.NewComprehensionTwoVar(e.ID(), call(rangeFunction, loop.IterRange()), loop.IterVar(), loop.IterVar2(),
				loop.AccuVar(), loop.AccuInit(), call(operators.LogicalAnd, step, loop.LoopCondition()), loop.LoopStep(), loop.Result()))
		case ast.CallKind:
			switch name, args := e.AsCall().FunctionName(), e.AsCall().Args(); {
			case name == operators.Index || name == operators.OptIndex:
				e.SetKindCase(factory.NewCall(e.ID(), name, args[0], key(args[1])))
			case name == operators.Conditional && isNothing(args[1]):
				e.SetKindCase(factory.NewCall(e.ID(), name, args[0], call(overloads.TypeConvertDyn, args[1]), args[2]))
			case name == operators.Conditional && isNothing(args[2]):
				e.SetKindCase(factory.NewCall(e.ID(), name, args[0], args[1], call(overloads.TypeConvertDyn, args[2])))
			}
		case ast.MapKind:
			var entries []ast.EntryExpr
			for _, written := range e.AsMap().Entries() {
				entry := written.AsMapEntry()
				entries = append(entries, factory.NewMapEntry(written.ID(), key(entry.Key()), entry.Value(), entry.IsOptional()))
			}
			e.SetKindCase(factory.NewMap(e.ID(), entries))
		default:
		}
	}))
}

func isNothing(e ast.Expr) bool {
	return e.AsLiteral() == types.NullValue || e.Kind() == ast.CallKind && e.AsCall().FunctionName() == "none"
}

func nodes(e ast.Expr) (count int) {
	ast.PostOrderVisit(e, ast.NewExprVisitor(func(ast.Expr) { count++ }))
	return count
}

// orderedMap is a map whose keys come in sorted order. In Go's own order, a decision could differ each time.
type orderedMap struct {
	traits.Mapper
	keys []ref.Val
}

func (m orderedMap) Iterator() traits.Iterator {
	return types.NewRefValList(types.DefaultTypeAdapter, m.keys).Iterator()
}

func (s *Scope) ordered(value ref.Val) ref.Val {
	entries, isMap := value.(traits.Mapper)
	if !isMap {
		return value
	}
	keys := slices.Collect(items(entries))
	s.work(sortingWork(s.weigh(keys...), len(keys)))
	slices.SortFunc(keys, func(a, b ref.Val) int {
		if comparer, can := a.(traits.Comparer); can && a.Type() == b.Type() {
			order, _ := comparer.Compare(b).(types.Int)
			return int(order)
		}
		return cmp.Compare(a.Type().TypeName(), b.Type().TypeName())
	})
	return orderedMap{entries, keys}
}
