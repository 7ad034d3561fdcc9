// Command node-rollout serves the function of that name.
package main

import (
	"github.com/clusterfn/clusterfn/functions/noderollout"
	"github.com/clusterfn/clusterfn/host"
)

func main() { host.Main(noderollout.Function()) }
