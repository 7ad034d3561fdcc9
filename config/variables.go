package config

import (
	"cmp"
	"encoding"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kelseyhightower/envconfig"
)

// Effective returns every variable that Decode has asked for, with its value or else its default.
func (s Settings) Effective() map[string]string {
	effective := s.tagValues("default")
	for name := range effective {
		if given, set := s.values[name]; set {
			effective[name] = strings.TrimSpace(given)
		}
	}
	return effective
}

// Tagged returns the value of a struct tag, for each variable that Decode has asked for and whose field has one.
func (s Settings) Tagged(tag string) map[string]string {
	tagged := s.tagValues(tag)
	maps.DeleteFunc(tagged, func(_, value string) bool { return value == "" })
	return tagged
}

// tagValues returns a tag of each variable's field. If several fields take one variable, any that has the tag wins.
func (s Settings) tagValues(tag string) map[string]string {
	stagingLock.Lock()
	defer stagingLock.Unlock()
	values := map[string]string{}
	for spec := range s.specs {
		visitVariables(prefix, spec, func(name string, tags reflect.StructTag) {
			values[name] = cmp.Or(values[name], strings.TrimSpace(tags.Get(tag)))
		})
	}
	return values
}

// visitVariables names the fields of a struct as envconfig does. envconfig's own list comes only through text/template,
// which makes the linker keep every method in the program: a fifth of the command line.
func visitVariables(prefix string, spec reflect.Type, visit func(name string, tags reflect.StructTag)) {
	for field := range spec.Fields() {
		if !field.IsExported() || isSet(field.Tag, "ignored") {
			continue
		}
		name := prefix + "_" + strings.ToUpper(cmp.Or(field.Tag.Get("envconfig"), wordsOf(field)))
		inner := field.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		switch {
		case inner.Kind() != reflect.Struct || slices.ContainsFunc(decoders, reflect.PointerTo(inner).Implements):
			visit(name, field.Tag)
		case field.Anonymous:
			visitVariables(prefix, inner, visit)
		default:
			visitVariables(name, inner, visit)
		}
	}
}

// decoders are the interfaces by which a struct is one variable, and not one for each of its fields.
var decoders = []reflect.Type{
	reflect.TypeFor[envconfig.Decoder](), reflect.TypeFor[envconfig.Setter](),
	reflect.TypeFor[encoding.TextUnmarshaler](), reflect.TypeFor[encoding.BinaryUnmarshaler](),
}

var (
	wordStart  = regexp.MustCompile(`([^A-Z])([A-Z])`)
	acronymEnd = regexp.MustCompile(`([A-Z])([A-Z][^A-Z_])`)
)

func wordsOf(field reflect.StructField) string {
	if !isSet(field.Tag, "split_words") {
		return field.Name
	}
	return acronymEnd.ReplaceAllString(wordStart.ReplaceAllString(field.Name, "${1}_$2"), "${1}_$2")
}

func isSet(tags reflect.StructTag, tag string) bool {
	set, _ := strconv.ParseBool(tags.Get(tag))
	return set
}
