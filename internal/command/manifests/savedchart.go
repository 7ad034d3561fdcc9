package manifests

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

// EnabledInChart returns the names of the functions that the chart in the folder is to enable by default. Those are the
// ones that it enables already, since helm upgrade follows a changed default without a word. A new chart enables the first.
func EnabledInChart(root string, installs []Install) ([]string, error) {
	file := filepath.Join(root, valuesName)
	var values struct {
		Functions map[string]struct {
			Enabled bool `json:"enabled"`
		} `json:"functions"`
	}
	text, err := textfile.Read(file, maxSavedBytes)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	if err := yaml.Unmarshal(text, &values); err != nil {
		return nil, fmt.Errorf("%s: %w; correct it, or delete it to get a new one", file, err)
	}
	if len(values.Functions) == 0 {
		return []string{installs[0].Function.Name}, nil
	}
	var enabled, dropped []string
	for _, name := range slices.Sorted(maps.Keys(values.Functions)) {
		switch {
		case !slices.ContainsFunc(installs, func(install Install) bool { return install.Function.Name == name }):
			dropped = append(dropped, name)
		case values.Functions[name].Enabled:
			enabled = append(enabled, name)
		}
	}
	if len(dropped) > 0 {
		return nil, fmt.Errorf("the chart %s would lose %s, and helm upgrade would uninstall what it loses; "+
			"name all of its functions, or delete the folder to start a new chart", root, strings.Join(dropped, ", "))
	}
	return enabled, nil
}
