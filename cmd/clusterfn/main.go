// Command clusterfn previews, replays, deploys and looks after the functions.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/cli"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/annotatepv"
)

var offered = []functions.Function{
	annotatepv.Function(),
}

func newRoot() *cobra.Command {
	root := cli.New(offered...)
	return root
}

func main() { os.Exit(cli.Run(newRoot())) }
