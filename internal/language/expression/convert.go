package expression

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// present unwraps an optional value. It reports false for optional.none().
func present(value ref.Val) (ref.Val, bool) {
	for {
		optional, isOptional := value.(*types.Optional)
		if !isOptional {
			return value, true
		}
		if !optional.HasValue() {
			return types.NullValue, false
		}
		value = optional.GetValue()
	}
}

// decoded returns a value as JSON would decode it. The result shares no map or list with anything else.
func (s *Scope) decoded(value ref.Val) (any, error) {
	all := s.weigh(value)
	s.roomForText(all.bytes + 2*all.values) // It will be written as JSON.
	s.hold(all.bytes)
	return s.plain(value)
}

func (s *Scope) plain(value ref.Val) (any, error) {
	s.hold(itemBytes)
	switch value, _ = present(value); value := value.(type) {
	case types.Null:
		return nil, nil //nolint:nilnil // That is JSON's null.
	case types.String, types.Bool, types.Int, types.Uint:
		return value.Value(), nil
	case types.Double:
		if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
			return nil, safeError("the result is not a finite number")
		}
		return float64(value), nil
	case types.Bytes:
		return base64.StdEncoding.EncodeToString(value), nil
	case types.Timestamp:
		return value.UTC().Format(time.RFC3339Nano), nil
	case types.Duration:
		return value.String(), nil
	case traits.Mapper:
		return s.plainMap(value)
	case traits.Lister:
		return s.plainList(value)
	default:
		if printable, can := value.Value().(fmt.Stringer); can { // A quantity, a URL, an address or a version.
			return printable.String(), nil
		}
		return nil, safeError(fmt.Sprintf("a %s cannot be written into an object", value.Type().TypeName()))
	}
}

func (s *Scope) plainList(list traits.Lister) ([]any, error) {
	all := make([]any, 0, length(list))
	for item := range items(list) {
		if _, exists := present(item); exists {
			decoded, err := s.plain(item)
			if err != nil {
				return nil, err
			}
			all = append(all, decoded)
		}
	}
	return all, nil
}

func (s *Scope) plainMap(entries traits.Mapper) (_ map[string]any, err error) {
	s.hold(mapBytes)
	keys := make([]string, 0, whole(entries.Size()))
	for key := range items(entries) {
		if key.Type() != types.StringType {
			return nil, safeError("a map has a key that is not text")
		}
		keys = append(keys, textOf(key))
	}
	slices.Sort(keys) // So that of several errors the same one is reported each time.
	all := make(map[string]any, len(keys))
	for _, key := range keys {
		if field, exists := present(entries.Get(types.String(key))); exists {
			if all[key], err = s.plain(field); err != nil {
				return nil, err
			}
		}
	}
	return all, nil
}

// text returns a value as a part of a longer text. A list or a map becomes JSON, with sorted keys.
func (s *Scope) text(value ref.Val) (string, error) {
	switch value, _ = present(value); value := value.(type) {
	case types.String:
		return string(value), nil
	case types.Null:
		return "", safeError("there is no value to make text of")
	case types.Bytes:
		if !utf8.Valid(value) {
			return "", safeError("bytes that are not UTF-8 cannot be text")
		}
		return string(value), nil
	}
	decoded, err := s.decoded(value)
	if text, isText := decoded.(string); isText || err != nil {
		return text, err
	}
	encoded, err := json.Marshal(decoded)
	s.holdText(len(encoded))
	return string(encoded), err
}
