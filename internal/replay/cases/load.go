package cases

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/fieldcheck"
	"github.com/clusterfn/clusterfn/internal/replay/functionfile"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
	"github.com/clusterfn/clusterfn/internal/text/yamlfile"
)

// load finds the function that the header names, and declares it with the header's settings.
func (c *Case) load(kinds functionfile.Kinds) (err error) {
	values := map[string]string{}
	for variable, value := range c.Settings {
		// Saved cases may have other variables, which never had an effect. They must not be refused as misspelt.
		if strings.HasPrefix(strings.ToUpper(variable), "CLUSTERFN") {
			values[variable] = string(value)
		}
	}
	c.settings = settingsfile.Of("settings", values)
	c.settings.Read = func(name string) ([]byte, error) {
		if text, inline := c.Files[name]; inline {
			return []byte(text), nil
		}
		return settingsfile.ReadFrom(filepath.Dir(c.Path))(name)
	}
	// Only this first load notes its files: later ones may run concurrently.
	readAndNote := func(name string) ([]byte, error) {
		c.Uses = append(c.Uses, filepath.Join(filepath.Dir(c.Path), name))
		return c.settings.Read(name)
	}
	var chosen functionfile.Choice
	if yamlfn.IsPath(c.Function) || !c.settings.Settings().Has(yamlfn.FileVariable) {
		chosen, err = functionfile.Find(c.offered, c.Function, readAndNote)
	} else {
		chosen.Function, err = functionfile.FindSaved(c.offered, c.Function, c.settings)
	}
	if err != nil {
		return err
	}
	if chosen.InCatalog && isBesideProgram(c.Path) {
		return fmt.Errorf("%s may be the catalogue's, or the program's beside this case; replay it with that program, or move it", c.Function)
	}
	c.chosen = chosen
	if c.settings, err = chosen.Bind(c.settings, kinds); err != nil {
		return err
	}
	noting := c.settings
	noting.Read = readAndNote
	if c.function, err = noting.Load(chosen.Function); err != nil {
		return err
	}
	// A file that is deployed in report mode is still tested for what it would do.
	c.function = c.function.InMode(cmp.Or(loaded.ParseMode(values["CLUSTERFN_MODE"]), loaded.Apply))
	c.catalog = append(c.function.Kinds(), functions.CustomResourceDefinitions)
	crds, err := objects.ShippedCRDs(chosen.Function)
	c.addObjects(crds)
	return err
}

// isBesideProgram reports whether a case is in the folder of a main.go, or in its testdata.
func isBesideProgram(path string) bool {
	folder, _ := filepath.Abs(filepath.Dir(path))
	_, err := os.Stat(filepath.Join(strings.TrimSuffix(folder, "testdata"), "main.go"))
	return err == nil
}

// checkFields leaves out the file that a recording carries, which shows what did run, mistakes and all.
func (c *Case) checkFields() (err error) {
	if c.chosen.File != nil {
		c.checked, err = c.chosen.CheckFields(c.settings, fieldcheck.Sources{Objects: slices.Concat(c.crds, c.stated)})
	}
	return err
}

// definedKinds are those of the CRDs among a case's objects.
func definedKinds(included []*objects.Tree, body []yamlfile.Document) functionfile.Kinds {
	return functionfile.Among(func() ([]functions.Kind, error) {
		trees := slices.Clone(included)
		for _, document := range body {
			found, _ := objects.Flatten(document.JSON) // A step is no object, and a bad object is reported in its turn.
			trees = append(trees, found...)
		}
		return objects.DefinedBy(trees), nil
	})
}
