// Command yaml-function serves the function in the file that CLUSTERFN_FUNCTION_FILE names, or a group of such functions.
package main

import (
	"log/slog"
	"os"
	"runtime/debug"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/host"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
)

func main() {
	settings := config.FromEnvironment()
	if settings.Has(loaded.MembersVariable) {
		host.MainGroup(func(name string, _ config.Settings) (functions.Function, error) { return yamlfn.Named(name), nil })
		return
	}
	// Compiling makes a few MiB of garbage. Collecting that at once would add a fifth to the time that a start takes.
	usual := debug.SetGCPercent(400)
	file, err := yamlfn.FromSettings(settings)
	debug.SetGCPercent(usual)
	if err != nil {
		slog.New(slog.NewJSONHandler(os.Stderr, nil)).Error("cannot start", "error", err)
		os.Exit(1)
	}
	host.Main(file.Function())
}
