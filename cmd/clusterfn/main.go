// Command clusterfn previews, replays, deploys and looks after the functions.
package main

import (
	"os"

	"github.com/clusterfn/clusterfn/cli"
	"github.com/clusterfn/clusterfn/functions/annotatepv"
)

func main() {
	root := cli.New(
		annotatepv.Function(),
	)
	os.Exit(cli.Run(root))
}
