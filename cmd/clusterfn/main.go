// Command clusterfn previews, replays, deploys and looks after the functions.
package main

import (
	"os"

	"github.com/clusterfn/clusterfn/cli"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/annotatepv"
)

var offered = []functions.Function{
	annotatepv.Function(),
}

func main() {
	root := cli.New(offered...)
	os.Exit(cli.Run(root))
}
