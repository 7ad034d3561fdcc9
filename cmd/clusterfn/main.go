// Command clusterfn previews, replays, deploys and looks after the functions.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/cli"
	"github.com/clusterfn/clusterfn/cmd/internal/builtin"
	maintenance "github.com/clusterfn/clusterfn/functions/nodemaintenance/command"
	"github.com/clusterfn/clusterfn/internal/command/scaffold"
)

var offered = builtin.All()

func newRoot() *cobra.Command {
	root := cli.New(offered...)
	root.AddCommand(maintenance.New(), scaffold.Command(offered))
	return root
}

func main() {
	root := newRoot()
	adaptToKubectl(root, os.Args)
	os.Exit(cli.Run(root))
}
