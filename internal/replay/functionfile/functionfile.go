// Package functionfile lets a command or a case name a function in YAML where it would name one in Go.
package functionfile

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/clusterfn/clusterfn/catalog"
	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/fieldcheck"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
	"github.com/clusterfn/clusterfn/internal/text/nearest"
)

// Choice is a function that a user has named.
type Choice struct {
	functions.Function
	// File is set if it was named by the path of its file, or is in the catalogue.
	File      *yamlfn.File
	InCatalog bool
}

// FromCatalog returns one of [catalog.Names].
func FromCatalog(name string) (Choice, error) {
	file, err := yamlfn.Parse(name+yamlfn.Suffix, catalog.Text(name))
	if err != nil {
		return Choice{}, err
	}
	return Choice{file.Function(), file, true}, nil
}

// Find returns the function of a name, among those offered or else in the catalogue, or the function in the file at a path.
func Find(offered []functions.Function, argument string, read func(path string) ([]byte, error)) (Choice, error) {
	if !yamlfn.IsPath(argument) {
		function, err := loaded.Find(offered, argument)
		if err != nil && catalog.Text(argument) != nil {
			return FromCatalog(argument)
		} else if err != nil {
			err = fmt.Errorf("%w, or give the path of a *%s file", err, yamlfn.Suffix)
			if meant, near := nearest.Name(argument, catalog.Names()); near {
				err = fmt.Errorf("%w. Did you mean the catalogue's %s?", err, meant)
			}
		}
		return Choice{Function: function}, err
	}
	text, err := read(argument)
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return Choice{}, fmt.Errorf("%w; give the path of a *%s file, or the name of a function", err, yamlfn.Suffix)
	} else if err != nil {
		return Choice{}, err
	}
	file, err := yamlfn.Parse(argument, text)
	if err != nil {
		return Choice{}, err
	}
	if _, err := loaded.Find(offered, file.Function().Name); err == nil {
		return Choice{}, file.NameIsTaken()
	}
	return Choice{Function: file.Function(), File: file}, nil
}

// FindSaved returns the function of a name, for settings that were saved or deployed with their files.
func FindSaved(offered []functions.Function, name string, settings settingsfile.File) (functions.Function, error) {
	function, err := loaded.Find(offered, name)
	if err != nil && settings.Values[yamlfn.FileVariable] != "" {
		return yamlfn.Named(name), nil
	}
	return function, err
}

// Kinds gives a kind its plural and scope. It returns the kind unchanged if it does not know it.
type Kinds func(functions.Kind) (functions.Kind, error)

// Bind returns settings that carry the chosen file, in place of any that they had. They also carry each of its
// custom kinds as the first of the sources knows it, so that the function needs no source again.
func (c Choice) Bind(settings settingsfile.File, sources ...Kinds) (settingsfile.File, error) {
	if c.File == nil {
		return settings, nil
	}
	name, others := c.Name+yamlfn.Suffix, settings.Read
	if c.InCatalog {
		name = "catalog-" + name // So a rendered folder shows whether the file is the user's own.
	}
	settings = settings.With(yamlfn.FileVariable, name)
	settings.Read = func(wanted string) ([]byte, error) {
		if wanted == name {
			return c.File.Text(), nil
		}
		return others(wanted)
	}
	pins := pinsIn(settings)
	for _, kind := range c.File.UnknownKinds(pins) {
		for _, source := range sources {
			known, err := source(kind)
			if err != nil {
				return settings, fmt.Errorf("%w (%w)", c.File.Check(pins), err)
			}
			if known.Resource != "" {
				pins = append(pins, yamlfn.Pin(known))
				settings = settings.With(yamlfn.KindsVariable, strings.Join(pins, ","))
				break
			}
		}
	}
	return settings, c.File.Check(pins)
}

// CheckFields holds a function in YAML against the fields of its kinds. It returns nil for one in Go.
func (c Choice) CheckFields(settings settingsfile.File, sources fieldcheck.Sources) (_ *fieldcheck.Checked, err error) {
	if !yamlfn.IsYAML(c.Function) {
		return nil, nil
	}
	if c.File == nil {
		if c.File, err = yamlfn.FromSettings(settings.Settings()); err != nil {
			return nil, err
		}
	}
	return fieldcheck.Check(c.File.Outline(pinsIn(settings)), sources)
}

func pinsIn(settings settingsfile.File) (pins config.List) {
	_ = pins.Decode(settings.Values[yamlfn.KindsVariable]) // It cannot fail.
	return pins
}

// Among is a source of the kinds that CRDs define. It asks for them only when it is used, and only once.
func Among(defined func() ([]functions.Kind, error)) Kinds {
	defined = sync.OnceValues(defined)
	return func(kind functions.Kind) (functions.Kind, error) {
		all, err := defined()
		if i := slices.IndexFunc(all, func(other functions.Kind) bool { return other.GroupKind() == kind.GroupKind() }); i >= 0 {
			kind.Resource, kind.Namespaced = all[i].Resource, all[i].Namespaced
		}
		return kind, err
	}
}
