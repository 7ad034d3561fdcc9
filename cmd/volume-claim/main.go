// Command volume-claim serves the function of that name.
package main

import (
	"github.com/clusterfn/clusterfn/functions/volumeclaim"
	"github.com/clusterfn/clusterfn/host"
)

func main() { host.Main(volumeclaim.Function()) }
