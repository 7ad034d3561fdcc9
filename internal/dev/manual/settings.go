package manual

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/catalog"
	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
)

const settingsTable = "\n| Variable | Default | Meaning |\n|---|---|---|\n"

const settingsOpening = generated + `# Settings

A setting is an environment variable. A bad value stops the function from starting, and the error names the variable.

| Where | How to give it |
|---|---|
| A rendered folder | A line in ` + "`deploy/FUNCTION/settings.env`" + `, [with no quotes](files.md#settings). Apply the folder again |
| The chart | ` + "`functions.FUNCTION.settings.VARIABLE`" + ` |
| A command | ` + "`--set VARIABLE=value`, or `--settings FILE`" + ` |

A function listens on ` + "`LISTEN_ADDRESS`, else `:$PORT`, else `:8080`. It finds its cluster through `KUBECONFIG`" + `, else
through its pod's account.
`

// Settings returns the page that has each setting. It fails if a setting's field has no tag "desc".
func Settings(builtIn []functions.Function) (string, error) {
	var page strings.Builder
	page.WriteString(settingsOpening)
	host := config.New(nil, nil)
	inYAML := config.New(nil, nil)
	err := errors.Join(host.Decode(&loaded.HostSettings{}), inYAML.Decode(&yamlfn.Settings{}))
	common := host.Effective()

	err = errors.Join(err, writeSettings(&page, "Every function", host, nil))
	for _, function := range builtIn {
		own := config.New(nil, nil)
		_, problem := function.Declare(own)
		err = errors.Join(err, problem, writeSettings(&page, function.Name, own, common))
	}
	err = errors.Join(err, writeSettings(&page, "Functions in YAML", inYAML, common))
	for _, name := range catalog.Names() {
		err = errors.Join(err, writeParams(&page, name))
	}
	return page.String(), err
}

// writeSettings lists the variables that have been decoded, except those that every function has.
func writeSettings(page *strings.Builder, title string, settings config.Settings, common map[string]string) (err error) {
	page.WriteString("\n## " + title + "\n" + settingsTable)
	defaults := settings.Effective()
	meanings := settings.Tagged("desc")
	for _, variable := range slices.Sorted(maps.Keys(defaults)) {
		if _, isCommon := common[variable]; isCommon {
			continue
		}
		if meanings[variable] == "" {
			err = errors.Join(err, fmt.Errorf("%s: the field of %s needs the tag desc", title, variable))
		}
		page.WriteString(row(variable, defaults[variable], meanings[variable]))
	}
	return err
}

func writeParams(page *strings.Builder, name string) error {
	file, err := yamlfn.Parse(name, catalog.Text(name))
	if err != nil {
		return err
	}
	fmt.Fprintf(page, "\n### %s\n\nThe params of [the catalogue's %[1]s](../catalog/%[1]s.md).\n%s", name, settingsTable)
	for _, param := range file.Params() {
		page.WriteString(row(param.Setting, param.Default, param.About))
	}
	return nil
}
