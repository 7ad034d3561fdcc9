// Package yamlfn reads a *.fn.yaml file into the same [functions.Function] that Go authors write.
//
// [Parse] checks the file and compiles its expressions. Declaring the function then settles the file's kinds, and
// derives its rights and watches.
package yamlfn

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/clusterfn/clusterfn/catalog"
	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
)

const (
	// Suffix ends the name of a function's file.
	Suffix = ".fn.yaml"
	// Program is the name of the one program, and of the one image, that serves any such file.
	Program = "yaml-function"
	// Image is that program's image, as ko names it.
	Image = "ko://github.com/clusterfn/clusterfn/cmd/" + Program

	// FileVariable is the setting that names the file.
	FileVariable = "CLUSTERFN_FUNCTION_FILE"
	// KindsVariable is the setting that gives the plural and scope of custom kinds. See [Pin].
	KindsVariable = "CLUSTERFN_KINDS"

	// subjectVariable is what expressions call the object that a decision is about.
	subjectVariable = "object"
)

// Schema is the file's JSON Schema, for editors.
//
//go:embed function.schema.json
var Schema []byte

// File is a function's file, checked and compiled.
type File struct {
	source
	name, summary string
	// mode and maxRemovals are empty unless the file states them.
	mode        string
	maxRemovals *functions.RemovalLimit
	holdsData   []*kindName

	params []*param
	// given are the settings that replace their defaults.
	given map[string]string
	// installedIn is the function's own namespace, if a default uses that.
	installedIn     string
	usesInstalledIn bool
	// crossNamespaces are those that a tenant may choose for a read or a child, besides the subject's.
	crossNamespaces []string
	// jobs has one for each entry of for.
	jobs []*job
	// kinds has each kind that the file names, once.
	kinds []*kindName
}

// IsPath reports whether an argument names a function by its file. A function's name has no dot and no slash.
func IsPath(argument string) bool { return strings.ContainsAny(argument, `./\`) }

// Settings are those that a function in YAML has beside the host's.
type Settings struct {
	FunctionFile string      `split_words:"true" roles:"fixed" desc:"The function's file. Rendering sets it"`
	Kinds        config.List `roles:"fixed" desc:"The plural and scope of each custom kind that the file uses. Rendering sets it"`
	// WatchNamespaces is the host's too. Here it also confines the subjects.
	WatchNamespaces config.List `split_words:"true" roles:"namespaces"`
	// Group is the host's too.
	Group string
}

// FromSettings parses the file that the settings name.
func FromSettings(from config.Settings) (*File, error) {
	var settings Settings
	if err := from.Decode(&settings); err != nil {
		return nil, err
	}
	return new(File).namedIn(from, settings)
}

// namedIn returns the file that the settings name. That is f itself if it has the same text, which is then not
// compiled again.
func (f *File) namedIn(from config.Settings, settings Settings) (*File, error) {
	parsed := f.jobs != nil
	switch {
	case settings.FunctionFile == "" && parsed:
		return f, nil
	case settings.FunctionFile == "":
		return nil, fmt.Errorf("%s is not set; set it to the path of a *%s file", FileVariable, Suffix)
	}
	text, err := textOf(from, settings.FunctionFile)
	switch {
	case err != nil:
		return nil, err
	case parsed && bytes.Equal(text, f.text):
		return f, nil
	}
	return Parse(settings.FunctionFile, text)
}

// textOf takes catalog:NAME for the program's own copy of a function of the catalogue.
func textOf(from config.Settings, path string) ([]byte, error) {
	if name, isReady := strings.CutPrefix(path, "catalog:"); isReady && catalog.Text(name) != nil {
		return catalog.Text(name), nil
	}
	return from.ReadFile(path)
}

// Path is where the file was read.
func (f *File) Path() string { return f.path }

// Text is the file as it was read.
func (f *File) Text() []byte { return f.text }

// Function returns the function that the file describes.
func (f *File) Function() functions.Function {
	return functions.Function{Name: f.name, Summary: f.summary, Image: Image, Declare: f.declare}
}

// Named returns a function whose file comes with its settings, as in a cluster, a recording or a saved plan.
func Named(name string) functions.Function { return (&File{name: name}).Function() }

// declare reads the file through the settings, which is how manifests and recordings learn to carry it.
func (f *File) declare(from config.Settings) (functions.Declaration, error) {
	var settings Settings
	if err := from.Decode(&settings); err != nil {
		return functions.Declaration{}, err
	}
	current, err := f.namedIn(from, settings)
	if err == nil && current.name != f.name {
		err = fmt.Errorf("%s is the file of %s; correct %s", current.path, current.name, FileVariable)
	}
	if err == nil {
		current, err = current.withParams(from, from.Namespace())
	}
	if err != nil {
		return functions.Declaration{}, err
	}
	all, err := current.bind(settings.Kinds)
	if err == nil {
		all, err = confine(all, settings.WatchNamespaces)
	}
	if err != nil {
		return functions.Declaration{}, err
	}
	for _, bound := range all {
		bound.sharesEvents, bound.home = settings.Group != "" || len(all) > 1, from.Namespace()
	}
	return declaration(all), nil
}

// contradicts returns an error unless the other settings name a file that asks for the same.
func (f *File) contradicts(other config.Settings) error {
	var settings Settings
	if err := other.Decode(&settings); err != nil {
		return err
	}
	running, err := f.namedIn(other, settings)
	if err == nil {
		running, err = running.withParams(other, f.installedIn)
	}
	if err != nil {
		return err
	}
	if !reflect.DeepEqual(f.wants(), running.wants()) {
		return errors.New("its file or its params are not these. Deploy these first, or put the deployed function in report mode")
	}
	return nil
}

// wants is the file without what only says how carefully to go about it.
func (f *File) wants() map[string]any {
	fields, _ := functions.Decode[map[string]any](f.document.JSON) // It has been parsed.
	for _, name := range []string{"summary", "mode", "maxRemovals", "holdsData"} {
		delete(*fields, name)
	}
	values := map[string]any{}
	for _, p := range f.params {
		values[p.Name] = p.value
	}
	(*fields)["params"] = values
	return *fields
}
