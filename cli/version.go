package cli

import (
	"cmp"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by make dist. Other builds have the module's version.
var version string

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "version",
		Short:             "Print the version",
		Example:           "  clusterfn version",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		Run: func(command *cobra.Command, _ []string) {
			built := "(unknown)"
			if info, ok := debug.ReadBuildInfo(); ok {
				built = cmp.Or(info.Main.Version, built)
			}
			say(command, "%s %s %s %s/%s", command.Root().Name(), cmp.Or(version, built), runtime.Version(), runtime.GOOS, runtime.GOARCH)
		},
	}
}
