// Command expand-template serves the function of that name.
package main

import (
	"github.com/clusterfn/clusterfn/functions/expandtemplate"
	"github.com/clusterfn/clusterfn/host"
)

func main() { host.Main(expandtemplate.Function()) }
