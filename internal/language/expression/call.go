package expression

import (
	"regexp"
	"sync"

	"github.com/google/cel-go/common/functions"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"
)

// operation is what a call does with its arguments.
type operation func(s *Scope, args []ref.Val) ref.Val

// ownOperations are the operators, and the steps that instrument adds, that have no binding in cel-go.
var ownOperations = map[string]operation{
	operators.Equals:    func(_ *Scope, args []ref.Val) ref.Val { return types.Equal(args[0], args[1]) },
	operators.NotEquals: func(_ *Scope, args []ref.Val) ref.Val { return types.Bool(types.Equal(args[0], args[1]) != types.True) },
	keyFunction:         func(_ *Scope, args []ref.Val) ref.Val { return args[0] },
	rangeFunction:       func(s *Scope, args []ref.Val) ref.Val { return s.ordered(args[0]) },
	stepFunction: func(s *Scope, args []ref.Val) ref.Val {
		s.work(whole(args[0]))
		return types.True
	},
}

// bindings has the libraries' implementations, by overload and by function name.
var bindings = sync.OnceValue(func() map[string]*functions.Overload {
	env, _ := language() // A compiler exists, so this has succeeded.
	all := map[string]*functions.Overload{}
	for _, function := range env.Functions() {
		bound, _ := function.Bindings() // cel-go has checked these for the same program.
		for _, overload := range bound {
			all[overload.Operator] = overload
		}
	}
	return all
})

// metered replaces a step of a program with one that pays before it runs.
func metered(step interpreter.InterpretableV2) (_ interpreter.InterpretableV2, err error) {
	if literal, isLiteral := step.(interpreter.InterpretableConstructor); isLiteral {
		bytes := listBytes + len(literal.InitVals())*itemBytes
		if literal.Type() == types.MapType {
			bytes += mapBytes
		}
		return meteredLiteral{literal, bytes}, nil
	}
	call, isCall := step.(interpreter.InterpretableCall)
	if !isCall || call.Function() == operators.NotStrictlyFalse {
		return step, nil
	}
	run := ownOperations[call.Function()]
	switch own, isOwn := ownFunctions[call.Function()]; {
	case isOwn:
		run, err = own.typed, own.checkLiteral(call.Args())
	case call.Function() == overloads.Matches:
		run, err = matchesFunction.typed, matchesFunction.checkLiteral(call.Args())
	case call.Function() == overloads.TypeConvertDuration:
		run, err = durationOperation(libraryOperation(call)), durationFunction.checkLiteral(call.Args())
	case run == nil:
		run = libraryOperation(call)
	}
	return &meteredCall{id: call.ID(), function: call.Function(), args: call.Args(), run: run}, err
}

// libraryOperation dispatches as cel-go's own steps do. Those show their arguments to no one before the call.
func libraryOperation(call interpreter.InterpretableCall) operation {
	bound := bindings()[call.OverloadID()]
	if bound == nil {
		bound = bindings()[call.Function()]
	}
	return func(_ *Scope, args []ref.Val) ref.Val {
		switch {
		case bound == nil, bound.OperandTrait != 0 && !args[0].Type().HasTrait(bound.OperandTrait):
			if receiver, can := args[0].(traits.Receiver); can {
				return receiver.Receive(call.Function(), call.OverloadID(), args[1:])
			}
			return types.NoSuchOverloadErr()
		case len(args) == 1 && bound.Unary != nil:
			return bound.Unary(args[0])
		case len(args) == 2 && bound.Binary != nil:
			return bound.Binary(args[0], args[1])
		}
		return bound.Function(args...)
	}
}

type meteredCall struct {
	id       int64
	function string
	args     []interpreter.InterpretableV2
	run      operation
}

func (c *meteredCall) ID() int64 { return c.id }

func (c *meteredCall) Eval(variables interpreter.Activation) ref.Val {
	return c.Exec(interpreter.AsFrame(variables))
}

func (c *meteredCall) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	args := make([]ref.Val, len(c.args))
	for i, arg := range c.args {
		if args[i] = arg.Exec(frame); types.IsError(args[i]) {
			return args[i]
		}
	}
	s := scopeOf(frame)
	makesValue := s.payFor(c.function, args)
	if err := checkParsed(c.function, args); err != nil {
		return types.WrapErr(err)
	}
	result := c.run(s, args)
	if failure, failed := result.(*types.Err); failed {
		return withOperands(failure, c.function, args)
	}
	if makesValue {
		return s.keep(result)
	}
	return result
}

// withOperands says which types did not fit, since CEL's "no such overload" often does not.
func withOperands(failure *types.Err, function string, args []ref.Val) ref.Val {
	if !overloadMissing.MatchString(failure.Error()) {
		return failure
	}
	if symbol, isOperator := operators.FindReverse(function); isOperator && symbol != "" {
		function = symbol
	}
	names := make([]string, len(args))
	for i, arg := range args {
		names[i] = arg.Type().TypeName()
	}
	return types.WrapErr(mismatch{function, names})
}

var overloadMissing = regexp.MustCompile(`^no such overload`)

type meteredLiteral struct {
	interpreter.InterpretableV2
	bytes int
}

func (l meteredLiteral) Eval(variables interpreter.Activation) ref.Val {
	return l.Exec(interpreter.AsFrame(variables))
}

func (l meteredLiteral) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	scopeOf(frame).hold(l.bytes)
	return l.InterpretableV2.Exec(frame)
}
