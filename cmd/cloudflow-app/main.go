// Command cloudflow-app serves the function of that name.
package main

import (
	"github.com/clusterfn/clusterfn/functions/cloudflowapp"
	"github.com/clusterfn/clusterfn/host"
)

func main() { host.Main(cloudflowapp.Function()) }
