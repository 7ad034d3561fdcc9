// Package settingsfile reads a settings.env exactly as kustomize feeds it to the Service:
// a value is all that follows the first =, with no quoting or expansion. So it refuses quotes and trailing comments.
package settingsfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/text/envvalue"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

const (
	maxBytes = textfile.MiB
	// maxProblems is how many bad lines one error names.
	maxProblems = 10
	// maxLineBytes is the longest line that kustomize reads. It drops a longer one, and all that follow, in silence.
	maxLineBytes = bufio.MaxScanTokenSize - len("\r\n")
)

var variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// File is a set of settings, and the files that they name.
type File struct {
	// Name says in errors where the settings came from.
	Name string
	// Text is the settings.env that holds them.
	Text   string
	Values map[string]string
	// Read fetches a file that a setting names.
	Read func(name string) ([]byte, error)

	// places holds the file and line of each variable that was parsed.
	places map[string]string
}

// Read reads a settings.env. The files that it names are looked for beside it.
func Read(path string) (File, error) {
	text, err := textfile.Read(path, maxBytes)
	if err != nil {
		return File{}, err
	}
	return Parse(path, string(text), filepath.Dir(path))
}

// Parse reads the text of a settings.env. The files that it names are looked for in folder.
func Parse(name, text, folder string) (File, error) {
	file := File{Name: name, Text: text, Values: map[string]string{}, Read: ReadFrom(folder), places: map[string]string{}}
	var problems []error
	for i, line := range strings.Split(text, "\n") {
		place := fmt.Sprintf("%s:%d", name, i+1)
		if err := file.parseLine(line, place); err != nil {
			if problems = append(problems, fmt.Errorf("%s: %w", place, err)); len(problems) == maxProblems {
				break
			}
		}
	}
	if problems != nil {
		return File{}, errors.Join(problems...)
	}
	return file, nil
}

func (f File) parseLine(line, place string) error {
	switch {
	case !utf8.ValidString(line):
		return errors.New("not UTF-8, which kustomize needs; save the file as UTF-8")
	case len(line) > maxLineBytes:
		return errors.New("longer than the 64 KiB that kustomize reads of a line; shorten it")
	}
	if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
		return nil
	}
	variable, value, assigns := strings.Cut(line, "=")
	if !assigns || !variableName.MatchString(variable) {
		return errors.New("write NAME=value, with no space before the = and no export")
	}
	if _, repeated := f.Values[variable]; repeated {
		return fmt.Errorf("%s is set twice; keep one", variable)
	}
	f.Values[variable], f.places[variable] = value, place
	if err := envvalue.Check(value); err != nil {
		return fmt.Errorf("%s: %w", variable, err)
	}
	return nil
}

// ReadFrom returns a reader of files, whose names are absolute or relative to folder.
func ReadFrom(folder string) func(name string) ([]byte, error) {
	return func(name string) ([]byte, error) {
		if !filepath.IsAbs(name) {
			name = filepath.Join(folder, name)
		}
		return textfile.Read(name, maxBytes)
	}
}

// Of returns a File of the given values, whose files are looked for in the working directory.
func Of(name string, values map[string]string) File {
	file := File{Name: name, Values: map[string]string{}, Read: ReadFrom(".")}
	for _, variable := range slices.Sorted(maps.Keys(values)) {
		file = file.With(variable, values[variable])
	}
	return file
}

// With returns the settings with one variable set, in the text too.
func (f File) With(variable, value string) File {
	_, present := f.Values[variable]
	f.Values, f.places = maps.Clone(f.Values), maps.Clone(f.places)
	delete(f.places, variable)
	f.Values[variable] = value
	if line := variable + "=" + value; present {
		f.Text = regexp.MustCompile(`(?m)^[ \t]*`+regexp.QuoteMeta(variable)+`=.*$`).ReplaceAllLiteralString(f.Text, line)
	} else {
		f.Text = strings.TrimLeft(strings.TrimRight(f.Text, "\n")+"\n"+line+"\n", "\n")
	}
	return f
}

// Settings returns the settings as a function reads them.
func (f File) Settings() config.Settings { return config.New(f.Values, f.Read) }

// Load declares a function with these settings. A variable that looks like a setting, and that the function does
// not read, is an error.
func (f File) Load(function functions.Function) (*loaded.Function, error) {
	settings := f.Settings()
	result, err := loaded.Load(function, settings)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	for _, mistake := range settings.Mistakes() {
		if mistake.Ignored {
			return nil, fmt.Errorf("%s: %s", cmp.Or(f.places[mistake.Variable], f.Name), describe(function, mistake))
		}
	}
	return result, nil
}

// AsServed returns only the settings that a pod of the function would use, and the warnings that it would log. A
// deployed function runs in spite of those, so they must not stop a command either.
func (f File) AsServed(function functions.Function) (_ File, warnings []string) {
	settings := f.Settings()
	_, err := loaded.Load(function, settings)
	used := maps.Clone(f.Values)
	maps.DeleteFunc(used, func(variable, _ string) bool { return !strings.HasPrefix(variable, "CLUSTERFN_") })
	if err == nil { // Otherwise the function may not have asked for all its settings.
		for _, mistake := range settings.Mistakes() {
			if warnings = append(warnings, describe(function, mistake)); mistake.Ignored {
				delete(used, mistake.Variable)
			}
		}
	}
	served := Of(f.Name, used)
	served.Read = f.Read
	return served, warnings
}

func describe(function functions.Function, mistake config.Mistake) string {
	if mistake.Ignored {
		return fmt.Sprintf("%s has no setting %s; %s", function.Name, mistake.Variable, mistake.Advice)
	}
	return mistake.Variable + ": " + mistake.Advice
}
