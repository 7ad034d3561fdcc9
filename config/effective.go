package config

import (
	"cmp"
	"maps"
	"reflect"
	"strconv"
	"strings"

	"github.com/kelseyhightower/envconfig"
)

// Effective returns every variable that Decode has asked for, with its value or else its default.
func (s Settings) Effective() map[string]string {
	effective := s.describe("{{usage_default .}}")
	for name := range effective {
		if given, set := s.values[name]; set {
			effective[name] = strings.TrimSpace(given)
		}
	}
	return effective
}

// Tagged returns the value of a struct tag, for each variable that Decode has asked for and whose field has one.
func (s Settings) Tagged(tag string) map[string]string {
	tagged := s.describe("{{.Tags.Get " + strconv.Quote(tag) + "}}")
	maps.DeleteFunc(tagged, func(_, value string) bool { return value == "" })
	return tagged
}

// describe runs an envconfig template on each variable's field. If several fields take one, any that says something wins.
func (s Settings) describe(template string) map[string]string {
	stagingLock.Lock()
	defer stagingLock.Unlock()
	var lines strings.Builder
	for spec := range s.specs {
		// Decode has accepted this type, so envconfig cannot refuse it.
		_ = envconfig.Usagef(prefix, reflect.New(spec).Interface(), &lines, "{{range .}}{{usage_key .}}="+template+"\n{{end}}")
	}
	described := map[string]string{}
	for line := range strings.Lines(lines.String()) {
		name, value, _ := strings.Cut(line, "=")
		described[name] = cmp.Or(described[name], strings.TrimSpace(value))
	}
	return described
}
