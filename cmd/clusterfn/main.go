// Command clusterfn previews, replays, deploys and looks after the functions.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/cli"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/annotatepv"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp"
	"github.com/clusterfn/clusterfn/functions/expandtemplate"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance"
	maintenance "github.com/clusterfn/clusterfn/functions/nodemaintenance/command"
	"github.com/clusterfn/clusterfn/functions/noderollout"
	"github.com/clusterfn/clusterfn/functions/volumeclaim"
	"github.com/clusterfn/clusterfn/internal/command/scaffold"
)

var offered = []functions.Function{
	annotatepv.Function(),
	nodemaintenance.Function(),
	noderollout.Function(),
	expandtemplate.Function(),
	volumeclaim.Function(),
	cloudflowapp.Function(),
}

func newRoot() *cobra.Command {
	root := cli.New(offered...)
	root.AddCommand(maintenance.New(), scaffold.Command(offered))
	return root
}

func main() { os.Exit(cli.Run(newRoot())) }
