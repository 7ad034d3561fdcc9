// Package config reads the CLUSTERFN_* settings of a function.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kelseyhightower/envconfig"

	"github.com/clusterfn/clusterfn/internal/text/envvalue"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

const (
	prefix = "CLUSTERFN"
	// envconfig reads only the process environment. So Decode puts the settings there for a moment, under this
	// prefix, which keeps those from a file apart from the process's real CLUSTERFN_* variables.
	staging      = "STAGED_"
	maxFileBytes = textfile.MiB
)

var stagingLock sync.Mutex

// Settings is one set of CLUSTERFN_* variables, and the files that they name.
type Settings struct {
	values map[string]string
	read   func(name string) ([]byte, error)
	used   map[string]bool
	// others are the names of the process's variables that lack the prefix.
	others []string
	// meant maps a name whose prefix is misspelt or missing to the setting that it stands for.
	meant map[string]string
	// specs are the types that Decode has filled.
	specs map[reflect.Type]bool
}

// New returns settings with the given variables. Files come through read,
// or from the working directory if read is nil.
func New(values map[string]string, read func(name string) ([]byte, error)) Settings {
	if read == nil {
		read = func(name string) ([]byte, error) { return textfile.Read(name, maxFileBytes) }
	}
	return Settings{values: maps.Clone(values), read: read, used: map[string]bool{}, meant: map[string]string{}, specs: map[reflect.Type]bool{}}
}

// FromEnvironment returns the settings of this process.
func FromEnvironment() Settings {
	s := New(map[string]string{}, nil)
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); strings.HasPrefix(name, prefix+"_") || strings.Contains(name, "."+prefix+"_") {
			s.values[name] = value
		} else if !serviceLink.MatchString(name) {
			s.others = append(s.others, name)
		}
	}
	return s
}

// OfMember returns the settings of one of a group's functions. Its variables are those that start with "NAME.", and its
// files are in the folder NAME. A variable that the group sets for all wins.
func (s Settings) OfMember(name string) Settings {
	member := New(map[string]string{}, func(file string) ([]byte, error) { return s.read(path.Join(name, file)) })
	for variable, value := range s.values {
		if own, isOwn := strings.CutPrefix(variable, name+"."); isOwn {
			member.values[own] = value
		}
	}
	for variable, value := range s.values {
		if strings.HasPrefix(variable, prefix+"_") && variable != prefix+"_MEMBERS" && variable != prefix+"_GROUP" {
			member.values[variable] = value
		}
	}
	return member
}

// Namespace is the function's own namespace.
func (s Settings) Namespace() string {
	return cmp.Or(strings.TrimSpace(s.values["CLUSTERFN_NAMESPACE"]), "clusterfn")
}

// Has reports whether a variable is set, as opposed to left to its default.
func (s Settings) Has(variable string) bool {
	_, set := s.values[variable]
	return set
}

// ReadFile returns the text of a file that a setting names, up to 1 MiB.
// The manifests ship every file that a function reads this way.
func (s Settings) ReadFile(name string) ([]byte, error) { return s.read(name) }

// Decode fills the struct that spec points to, by envconfig's rules: with the tag
// `split_words:"true"`, the field PoolName takes CLUSTERFN_POOL_NAME.
// Space around a value is dropped. An error names the variable.
func (s Settings) Decode(spec any) error {
	stagingLock.Lock()
	defer stagingLock.Unlock()

	for _, name := range slices.AppendSeq(slices.Clone(s.others), maps.Keys(s.values)) {
		if s.takes(spec, name) {
			s.used[name] = true
			continue
		}
		for _, candidate := range respellings(name) {
			if s.takes(spec, candidate) {
				s.meant[name] = candidate
			}
		}
	}
	err := s.staged(slices.Collect(maps.Keys(s.values)), func() error { return envconfig.Process(staging+prefix, spec) })
	if err == nil && s.specs != nil {
		s.specs[reflect.TypeOf(spec).Elem()] = true
	}
	if bad, ok := errors.AsType[*envconfig.ParseError](err); ok {
		return fmt.Errorf("%s=%q: %w", strings.TrimPrefix(bad.KeyName, staging), bad.Value, cmp.Or(envvalue.Check(bad.Value), withCure(bad.Err)))
	}
	return err
}

// withCure replaces strconv's "invalid syntax" by what to write.
func withCure(err error) error {
	switch number, ok := errors.AsType[*strconv.NumError](err); {
	case !ok || !errors.Is(err, strconv.ErrSyntax):
		return err
	case number.Func == "ParseBool":
		return errors.New("use true or false")
	case number.Func == "ParseInt":
		return errors.New("use a whole number")
	default:
		return err
	}
}

// takes reports whether spec has a field for a variable. envconfig tells only whether any staged variable is
// unknown, so this stages just the one.
func (s Settings) takes(spec any, name string) bool {
	return strings.HasPrefix(name, prefix+"_") &&
		s.staged([]string{name}, func() error { return envconfig.CheckDisallowed(staging+prefix, spec) }) == nil
}

func (s Settings) staged(names []string, run func() error) error {
	for _, name := range names {
		if err := os.Setenv(staging+name, strings.TrimSpace(s.values[name])); err != nil {
			return fmt.Errorf("%q cannot be an environment variable: %w", name, err)
		}
		defer os.Unsetenv(staging + name)
	}
	return run()
}
