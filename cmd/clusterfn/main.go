// Command clusterfn previews, replays, deploys and looks after the functions.
package main

import (
	"os"

	"github.com/clusterfn/clusterfn/cmd/internal/builtin"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/cli"
	maintenance "github.com/clusterfn/clusterfn/functions/nodemaintenance/command"
	"github.com/clusterfn/clusterfn/internal/command/scaffold"
)

var offered = builtin.All()

func newRoot() *cobra.Command {
	root := cli.New(offered...)
	root.AddCommand(maintenance.New(), scaffold.Command(offered))
	return root
}

func main() { os.Exit(cli.Run(newRoot())) }
