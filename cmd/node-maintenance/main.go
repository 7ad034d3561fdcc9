// Command node-maintenance serves the function of that name.
package main

import (
	"github.com/clusterfn/clusterfn/functions/nodemaintenance"
	"github.com/clusterfn/clusterfn/host"
)

func main() { host.Main(nodemaintenance.Function()) }
