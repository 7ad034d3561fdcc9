// Package settingsfile reads a settings.env exactly as kustomize feeds it to the Service:
// a value is all that follows the first =, with no quoting or expansion.
package settingsfile

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

const maxBytes = textfile.MiB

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
	file := File{Name: name, Text: text, Values: map[string]string{}, Read: ReadFrom(folder)}
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		variable, value, assigns := strings.Cut(line, "=")
		if !assigns || !variableName.MatchString(variable) {
			return File{}, fmt.Errorf("%s:%d: write NAME=value, with no space before the = and no export", name, i+1)
		}
		if _, repeated := file.Values[variable]; repeated {
			return File{}, fmt.Errorf("%s:%d: %s is set twice; keep one", name, i+1, variable)
		}
		file.Values[variable] = value
	}
	return file, nil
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
	f.Values = maps.Clone(f.Values)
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

// Load declares a function with these settings. A CLUSTERFN variable that the function does not read is an
// error.
func (f File) Load(function functions.Function) (*loaded.Function, error) {
	settings := f.Settings()
	result, err := loaded.Load(function, settings)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	for _, variable := range settings.Unused() {
		if strings.HasPrefix(strings.ToUpper(variable), "CLUSTERFN") {
			return nil, fmt.Errorf("%s: %s has no setting %s; correct or remove it", f.Name, function.Name, variable)
		}
	}
	return result, nil
}
