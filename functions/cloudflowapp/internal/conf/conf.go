// Package conf reads the configuration that kubectl cloudflow renders as JSON. It comes from
// Secrets, so errors name keys and never values.
package conf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	kjson "sigs.k8s.io/json"

	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

// Flattening repeats a prefix for each key below it, so a small input could expand enormously. These limit one
// key's length, and the size of all keys as a multiple of the input's.
const (
	maxKeyBytes = 512
	maxGrowth   = 16
)

// Decode unmarshals JSON into into, ignoring unknown fields. Empty input leaves it unchanged.
func Decode(saved []byte, into any) error {
	_, err := decode(saved, into)
	return err
}

// DecodeStrictly is Decode, but an unknown field is an error.
func DecodeStrictly(saved []byte, into any) error {
	unknown, err := decode(saved, into)
	if len(unknown) > 0 {
		return fmt.Errorf("has an %w; correct or remove it", unknown[0])
	}
	return err
}

func decode(saved []byte, into any) (unknown []error, _ error) {
	text, err := textfile.ReadFrom("its text", bytes.NewReader(saved), textfile.MiB)
	if err != nil || len(bytes.TrimSpace(text)) == 0 {
		return nil, err
	}
	if !json.Valid(text) {
		return nil, errors.New("is not JSON, and HOCON is not read; save it as JSON")
	}
	unknown, err = kjson.UnmarshalStrict(text, into, kjson.DisallowUnknownFields)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mistyped.Field == "" {
			return nil, errors.New("has a value where an object belongs; correct it")
		}
		return nil, fmt.Errorf("has a value of the wrong type at %q; correct it", mistyped.Field)
	}
	return unknown, err
}

// Text is a string, a number or a boolean, which HOCON does not tell apart.
type Text string

// UnmarshalJSON implements json.Unmarshaler.
func (t *Text) UnmarshalJSON(value []byte) error {
	if strings.ContainsRune(`"{[n`, rune(value[0])) {
		return json.Unmarshal(value, (*string)(t))
	}
	*t = Text(value)
	return nil
}

// Bool reads HOCON's spellings of a boolean. Empty text gives the fallback.
func (t Text) Bool(fallback bool) (value, ok bool) {
	switch t {
	case "":
		return fallback, true
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// Flat is an object with its nested keys joined by dots, and its lists by commas.
type Flat map[string]string

// UnmarshalJSON implements json.Unmarshaler.
func (f *Flat) UnmarshalJSON(value []byte) error {
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(value))
	decoder.UseNumber()
	if err := decoder.Decode(&fields); err != nil {
		return err
	}
	*f = Flat{}
	return f.add("", fields, new(maxGrowth*len(value)))
}

// add flattens fields under prefix, and subtracts the length of each key from bytesLeft.
func (f Flat) add(prefix string, fields map[string]any, bytesLeft *int) error {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		key := prefix + name
		if len(key) > maxKeyBytes {
			return fmt.Errorf("has a key of over %d bytes; shorten it", maxKeyBytes)
		}
		if *bytesLeft -= len(key); *bytesLeft < 0 {
			return fmt.Errorf("has keys that, written out in full, are over %d times as long as their text; shorten them", maxGrowth)
		}
		switch value := fields[name].(type) {
		case nil:
		case map[string]any:
			if err := f.add(key+".", value, bytesLeft); err != nil {
				return err
			}
		case []any:
			entries := make([]string, len(value))
			for i, entry := range value {
				entries[i] = fmt.Sprint(entry)
			}
			f[key] = strings.Join(entries, ",")
		default:
			f[key] = fmt.Sprint(value)
		}
	}
	return nil
}

// Under returns the entries below a key, without that key.
func (f Flat) Under(key string) Flat {
	below := Flat{}
	for full, value := range f {
		if rest, ok := strings.CutPrefix(full, key+"."); ok {
			below[rest] = value
		}
	}
	return below
}
