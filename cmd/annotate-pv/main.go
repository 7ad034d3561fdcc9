// Command annotate-pv serves the function of that name.
package main

import (
	"github.com/clusterfn/clusterfn/functions/annotatepv"
	"github.com/clusterfn/clusterfn/host"
)

func main() { host.Main(annotatepv.Function()) }
