package expression

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// Value evaluates the template, for a variable. An error is a [*FieldError], or came from resolving a variable.
func (t *Template) Value(s *Scope) (Value, error) {
	value, err := t.eval(s, nil)
	return Value{value}, err
}

// JSON evaluates the template to decoded JSON. A field or an item that is optional.none() is left out.
func (t *Template) JSON(s *Scope) (decoded any, err error) {
	value, err := t.eval(s, nil)
	if err != nil {
		return nil, err
	}
	err = t.guard(s, t.only(), func() (err error) {
		decoded, err = s.decoded(value)
		return err
	})
	return decoded, err
}

// Text evaluates a text. The result of each expression passes through filter, which is told if it is secret.
func (t *Template) Text(s *Scope, filter func(result string, secret bool) (string, error)) (string, error) {
	value, err := t.eval(s, filter)
	return textOf(value), err
}

// itemsIn evaluates a template that a loop goes over. A map gives a key and a value for each entry, and null gives nothing.
func (t *Template) itemsIn(s *Scope) (all []ref.Val, _ error) {
	value, err := t.eval(s, nil)
	if err != nil {
		return nil, err
	}
	err = t.guard(s, t.only(), func() error {
		value, _ = present(value)
		container, iterable := s.ordered(value).(traits.Iterable)
		if !iterable && value != types.NullValue {
			return safeError("the result is neither a list nor a map")
		} else if !iterable {
			return nil
		}
		for item := range items(container) {
			if entries, isMap := value.(traits.Mapper); isMap {
				item = types.NewRefValMap(types.DefaultTypeAdapter, map[ref.Val]ref.Val{types.String("key"): item, types.String("value"): entries.Get(item)})
			}
			if item, exists := present(item); exists {
				all = append(all, item)
			}
			if len(all) > MaxItems {
				return fmt.Errorf("%w of %d items", ErrTooCostly, MaxItems)
			}
		}
		return nil
	})
	return all, err
}

func (t *Template) only() *program {
	if len(t.parts) == 1 {
		return t.parts[0].program
	}
	return nil
}

func (t *Template) eval(s *Scope, filter func(string, bool) (string, error)) (value ref.Val, err error) {
	switch {
	case t.fields != nil:
		fields := make(map[ref.Val]ref.Val, len(t.keys))
		for _, key := range t.keys {
			if fields[types.String(key)], err = t.fields[key].eval(s, nil); err != nil {
				return nil, err
			}
		}
		return types.NewRefValMap(types.DefaultTypeAdapter, fields), nil
	case t.items != nil:
		all := make([]ref.Val, len(t.items))
		for i, item := range t.items {
			if all[i], err = item.eval(s, nil); err != nil {
				return nil, err
			}
		}
		return types.NewRefValList(types.DefaultTypeAdapter, all), nil
	case t.parts == nil:
		return Data(t.constant).Val, nil
	case len(t.parts) == 1 && filter == nil:
		err = t.guard(s, t.only(), func() (err error) {
			value, _, err = t.only().Eval(activation{s})
			return err
		})
		return value, err
	}
	return t.join(s, filter)
}

func (t *Template) join(s *Scope, filter func(string, bool) (string, error)) (ref.Val, error) {
	var joined strings.Builder
	for _, part := range t.parts {
		text := part.text
		if part.program != nil {
			err := t.guard(s, part.program, func() error {
				value, _, err := part.program.Eval(activation{s})
				if err == nil {
					text, err = s.text(value)
				}
				if err == nil && filter != nil {
					text, err = filter(text, s.hasSecret(part.program.inputs))
				}
				if err == nil {
					s.roomForText(joined.Len() + len(text))
					s.holdText(len(text))
				}
				return err
			})
			if err != nil {
				return nil, err
			}
		}
		joined.WriteString(text)
	}
	return types.String(joined.String()), nil
}

// guard runs a part of an evaluation, and words its error. p is nil if no single expression is to blame.
func (t *Template) guard(s *Scope, p *program, run func() error) error {
	var stopped error
	err := func() error {
		defer s.catch(&stopped)
		return run()
	}()
	if _, located := errors.AsType[*FieldError](stopped); stopped != nil && (located || !errors.Is(stopped, ErrTooCostly)) {
		return stopped
	}
	switch err = cmp.Or(stopped, err); {
	case err == nil:
		return nil
	case p != nil:
		err = p.failed(err, s.hasSecret(p.touched))
	}
	return &FieldError{t.Path(), err}
}
