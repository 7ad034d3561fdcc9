// Package cli is the clusterfn command line. It works with whichever functions a program passes to it.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/catalog"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/host"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

// Main is the whole main of a program with one function of its own:
// with no arguments it serves the function, and with any it is the command line.
func Main(function functions.Function) {
	if len(os.Args) == 1 {
		host.Main(function)
		return
	}
	root := New(function)
	root.Use = function.Name
	os.Exit(Run(root))
}

// New returns the root command, to which a program may add its own subcommands. The top-level
// kustomization.yaml of the rendered manifests installs the first function.
func New(offered ...functions.Function) *cobra.Command {
	root := &cobra.Command{
		Use:           "clusterfn",
		Short:         "Cluster chores as stateless functions, on Knative or without it",
		Long:          "Cluster chores as stateless functions, on Knative or without it.\n\nFunctions:",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	for _, function := range offered {
		root.Long += fmt.Sprintf("\n  %-18s %s", function.Name, function.Summary)
	}
	root.Long += "\n\nA FUNCTION is one of these, one that the command catalog lists, the path of a *.fn.yaml file, or the name under\nwhich such a file is deployed."
	o := offer(offered)
	root.AddCommand(o.planCommand(), o.sweepCommand(), o.explainCommand(), o.replayCommand(), o.recordCommand(), o.devCommand(),
		o.doctorCommand(), o.pauseCommand(), o.resumeCommand(), o.approveCommand(), o.removeCommand(), o.manifestsCommand(), catalogCommand(), versionCommand())
	return root
}

// Run runs a root command until it ends or is interrupted, prints its error, and returns the exit code.
func Run(root *cobra.Command) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	command, err := root.ExecuteContextC(ctx)
	if code, ok := errors.AsType[exitError](err); ok {
		return int(code)
	}
	if err == nil {
		return 0
	}
	root.PrintErrln(root.Name()+":", terminal.Lines(err.Error()))
	if command.Annotations[exitsLikeDiff] != "" {
		return 2
	}
	return 1
}

// exitsLikeDiff annotates a command that exits as diff does: 1 for differences, and 2 for an error.
const exitsLikeDiff = "exitsLikeDiff"

// exitError sets the exit code of a command that has already printed its result. Run prints nothing for it.
type exitError int

func (c exitError) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// offer is the list of functions that the commands can run.
type offer []functions.Function

// complete completes the names and the files of functions, for the first argument only unless several is set.
func (o offer) complete(several bool) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
		switch {
		case !several && len(args) > 0:
			return nil, cobra.ShellCompDirectiveNoFileComp
		case yamlfn.IsPath(typed):
			return []cobra.Completion{"yaml"}, cobra.ShellCompDirectiveFilterFileExt
		}
		for _, function := range o {
			names = append(names, cobra.CompletionWithDesc(function.Name, function.Summary))
		}
		files, _ := filepath.Glob("*" + yamlfn.Suffix) // The pattern is valid.
		return slices.Concat(names, catalog.Names(), files), cobra.ShellCompDirectiveNoFileComp
	}
}
