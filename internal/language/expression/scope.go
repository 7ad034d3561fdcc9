package expression

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
)

// The limits of one scope.
const (
	maxSteps = 2_000_000
	// MaxBytes is all the memory that it may hold.
	MaxBytes     = 32 << 20
	maxTextBytes = 4 << 20
	// MaxItems limits [Scope.Each], and stepsPerItem is what each of its turns may take beyond maxSteps.
	MaxItems     = 10_000
	stepsPerItem = 500
	// LightBytes is what a scope may hold without its turn at the gate.
	LightBytes = 1 << 20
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
	// Now is the time for within and after, which fail without it. Turn is the next time at which one of their answers changes.
	Now, Turn time.Time

	ctx     context.Context //nolint:containedctx // cel-go passes none to the steps that wait at the gate.
	resolve func(name string) (Value, error)
	// values has nil for a variable that is being computed.
	values map[string]ref.Val
	// windows has the answer of within for each text that it was given.
	windows map[string]bool
	// patterns are those that have been paid for.
	patterns map[string]pattern

	gate         Gate
	heavy        bool
	steps, bytes int
	// variableBytes is the part of bytes that the variables hold.
	variableBytes int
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
	if known, found := s.values[name]; known != nil {
		return Value{known}, nil
	} else if found {
		return Value{}, &FieldError{Path{name}, errors.New("this is computed from itself")}
	}
	s.values[name] = nil
	others := s.bytes - s.variableBytes
	value, err := s.resolve(name)
	s.values[name], s.variableBytes = value.Val, s.bytes-others
	if err != nil {
		delete(s.values, name)
	}
	return value, err
}

// Each calls visit with a variable set to each item of a template's list, or to the key and value of each entry of its map.
// A turn has some steps of its own, and gives back its memory but for the bytes that visit says it keeps.
func (s *Scope) Each(variable string, over *Template, visit func() (kept int, _ error)) error {
	all, err := over.itemsIn(s)
	if err != nil {
		return err
	}
	outer, shadows := s.values[variable]
	defer func() {
		if s.values[variable] = outer; !shadows {
			delete(s.values, variable)
		}
	}()
	for _, item := range all {
		steps, others := s.steps, s.bytes-s.variableBytes
		s.values[variable] = item
		kept, err := visit()
		if err != nil {
			return err
		}
		s.steps, s.bytes = max(steps, s.steps-stepsPerItem), others+s.variableBytes
		if err := over.guard(s, nil, func() error { s.hold(kept); return nil }); err != nil {
			return err
		}
	}
	return nil
}

func (s *Scope) hasSecret(inputs []Input) bool {
	return s.Secret != nil && slices.ContainsFunc(inputs, s.Secret)
}

// Data returns decoded JSON as a value. Pay for it with [Scope.Hold].
func Data(decoded any) Value { return Value{types.DefaultTypeAdapter.NativeToValue(decoded)} }

// Some is optional.of(text).
func Some(text string) Value { return Value{types.OptionalOf(types.String(text))} }

// Nothing is optional.none().
func Nothing() Value { return Value{types.OptionalNone} }

// Hold charges for the memory of decoded JSON.
func (s *Scope) Hold(decoded any) error { return s.HoldBytes(Footprint(decoded)) }

// HoldBytes charges for memory.
func (s *Scope) HoldBytes(bytes int) (err error) {
	defer s.catch(&err)
	s.hold(bytes)
	return nil
}

// TakeTurn waits until the scope may hold over [LightBytes].
func (s *Scope) TakeTurn() (err error) {
	defer s.catch(&err)
	s.takeTurn()
	return nil
}

// TakeTurnAndThen also passes another gate, which the caller must open again. In any other order, two scopes could each wait
// for the other.
func (s *Scope) TakeTurnAndThen(other Gate) error {
	if err := s.TakeTurn(); err != nil {
		return err
	}
	select {
	case other <- struct{}{}:
		return nil
	case <-s.ctx.Done():
		return s.ctx.Err()
	}
}

// Footprint is about the memory that decoded JSON takes.
func Footprint(decoded any) (bytes int) {
	switch value := decoded.(type) {
	case string:
		bytes = len(value)
	case []any:
		for _, item := range value {
			bytes += Footprint(item)
		}
	case map[string]any:
		bytes = mapBytes
		for key, field := range value {
			bytes += len(key) + Footprint(field)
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
	if bytes > MaxBytes-s.bytes {
		s.stop(fmt.Errorf("%w of %d MiB of memory", ErrTooCostly, MaxBytes>>20))
	}
	if s.bytes+bytes > LightBytes {
		s.takeTurn()
	}
}

func (s *Scope) takeTurn() {
	if s.heavy {
		return
	}
	select {
	case s.gate <- struct{}{}:
		s.heavy = true
	case <-s.ctx.Done():
		s.stop(s.ctx.Err())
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
