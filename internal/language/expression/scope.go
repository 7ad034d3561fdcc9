package expression

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
)

// The limits of one scope.
const (
	maxSteps     = 2_000_000
	maxBytes     = 32 << 20
	maxTextBytes = 4 << 20
	// lightBytes is what a scope may hold without its turn at the gate.
	lightBytes = 1 << 20
)

// ErrTooCostly is wrapped by the error of an evaluation that passes a limit.
var ErrTooCostly = errors.New("passes the cost limit")

// Gate lets one scope at a time hold much memory, so that the limit of one also bounds the process.
type Gate chan struct{}

// NewGate returns an open gate.
func NewGate() Gate { return make(Gate, 1) }

// Value is what a variable stands for.
type Value struct{ ref.Val }

// Scope is the variables and the budget of one decision. It is for one goroutine, and must be closed.
type Scope struct {
	// Secret, if set, tells the inputs that no message may repeat.
	Secret func(Input) bool

	ctx     context.Context //nolint:containedctx // cel-go passes none to the steps that wait at the gate.
	resolve func(name string) (Value, error)
	values  map[string]ref.Val

	gate         Gate
	heavy        bool
	steps, bytes int
	// stopped is why the evaluation in progress cannot go on.
	stopped error
}

// NewScope returns a scope that asks for each variable when it is first used. An error of resolve ends the
// evaluation, and is returned as it is.
func NewScope(ctx context.Context, gate Gate, resolve func(name string) (Value, error)) *Scope {
	return &Scope{ctx: ctx, gate: gate, resolve: resolve, values: map[string]ref.Val{}}
}

// Close gives up the scope's turn at the gate.
func (s *Scope) Close() {
	if s.heavy {
		<-s.gate
	}
}

// Set gives a variable another value, and forgets the variables that were computed from it.
func (s *Scope) Set(name string, value Value, computed ...string) {
	s.values[name] = value.Val
	for _, name := range computed {
		delete(s.values, name)
	}
}

// Get returns a variable's value.
func (s *Scope) Get(name string) (Value, error) {
	if known, found := s.values[name]; found {
		return Value{known}, nil
	}
	value, err := s.resolve(name)
	if err == nil {
		s.values[name] = value.Val
	}
	return value, err
}

func (s *Scope) hasSecret(inputs []Input) bool {
	return s.Secret != nil && slices.ContainsFunc(inputs, s.Secret)
}

// Data returns decoded JSON as a value. Pay for it with [Scope.Hold].
func Data(decoded any) Value { return Value{types.DefaultTypeAdapter.NativeToValue(decoded)} }

// Hold charges for the memory of decoded JSON.
func (s *Scope) Hold(decoded any) (err error) {
	defer s.catch(&err)
	s.hold(footprint(decoded))
	return nil
}

func footprint(decoded any) (bytes int) {
	switch value := decoded.(type) {
	case string:
		bytes = len(value)
	case []any:
		for _, item := range value {
			bytes += footprint(item)
		}
	case map[string]any:
		bytes = mapBytes
		for key, field := range value {
			bytes += len(key) + footprint(field)
		}
	}
	return bytes + itemBytes
}

// scopeVariable is the name under which a step finds its scope.
const scopeVariable = "@scope"

// activation is a scope as cel-go sees it.
type activation struct{ *Scope }

func (activation) Parent() interpreter.Activation { return nil }

func (a activation) ResolveName(name string) (any, bool) {
	if name == scopeVariable {
		return a.Scope, true
	}
	value, err := a.Get(name)
	if err != nil {
		a.stop(err)
	}
	return value.Val, true
}

func scopeOf(frame *interpreter.ExecutionFrame) *Scope {
	found, _ := frame.ResolveName(scopeVariable)
	scope, _ := found.(*Scope)
	return scope
}

// stop ends the evaluation by cel-go's own panic. An error value would not: || and exists pass over those.
func (s *Scope) stop(cause error) {
	s.stopped = cause
	panic(interpreter.EvalCancelledError{Message: "stopped", Cause: interpreter.CostLimitExceeded})
}

// catch, when deferred, turns a stop into the function's error.
func (s *Scope) catch(err *error) {
	if s.stopped != nil {
		_ = recover() // There is none if cel-go has caught it.
		*err, s.stopped = s.stopped, nil
	}
}

func (s *Scope) work(steps int) {
	if steps > maxSteps-s.steps {
		s.stop(fmt.Errorf("%w of %d steps", ErrTooCostly, maxSteps))
	}
	s.steps += steps
}

// room stops unless that many more bytes may be held.
func (s *Scope) room(bytes int) {
	if bytes > maxBytes-s.bytes {
		s.stop(fmt.Errorf("%w of %d MiB of memory", ErrTooCostly, maxBytes>>20))
	}
	if s.bytes+bytes > lightBytes && !s.heavy {
		select {
		case s.gate <- struct{}{}:
			s.heavy = true
		case <-s.ctx.Done():
			s.stop(s.ctx.Err())
		}
	}
}

func (s *Scope) roomForText(bytes int) {
	if bytes > maxTextBytes {
		s.stop(fmt.Errorf("%w of %d MiB for one value", ErrTooCostly, maxTextBytes>>20))
	}
	s.room(bytes)
}

func (s *Scope) hold(bytes int) {
	s.room(bytes)
	s.bytes += bytes
}

func (s *Scope) holdText(bytes int) {
	s.roomForText(bytes)
	s.work(bytes / bytesPerStep)
	s.bytes += bytes
}
