package config

import (
	"reflect"
	"strings"

	"github.com/kelseyhightower/envconfig"
)

// Effective returns every variable that Decode has asked for, with its value or else its default.
func (s Settings) Effective() map[string]string {
	stagingLock.Lock()
	defer stagingLock.Unlock()
	var defaults strings.Builder
	for spec := range s.specs {
		// Decode has accepted this type, so envconfig cannot refuse it.
		_ = envconfig.Usagef(prefix, reflect.New(spec).Interface(), &defaults, "{{range .}}{{usage_key .}}={{usage_default .}}\n{{end}}")
	}
	effective := map[string]string{}
	for line := range strings.Lines(defaults.String()) {
		name, value, _ := strings.Cut(line, "=")
		if given, set := s.values[name]; set {
			value = given
		}
		effective[name] = strings.TrimSpace(value)
	}
	return effective
}
