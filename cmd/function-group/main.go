// Command function-group serves a group that has any of the built-in functions, and any in YAML.
package main

import (
	"github.com/clusterfn/clusterfn/cmd/internal/builtin"
	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/host"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
)

func main() {
	host.MainGroup(func(name string, settings config.Settings) (functions.Function, error) {
		if settings.Has(yamlfn.FileVariable) {
			return yamlfn.Named(name), nil
		}
		return loaded.Find(builtin.All(), name)
	})
}
