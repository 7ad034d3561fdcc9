// Command yaml-function serves the function in the file that CLUSTERFN_FUNCTION_FILE names.
package main

import (
	"log/slog"
	"os"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/host"
	"github.com/clusterfn/clusterfn/internal/pod/yamlfn"
)

func main() {
	file, err := yamlfn.FromSettings(config.FromEnvironment())
	if err != nil {
		slog.New(slog.NewJSONHandler(os.Stderr, nil)).Error("cannot start", "error", err)
		os.Exit(1)
	}
	host.Main(file.Function())
}
