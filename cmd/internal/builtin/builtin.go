// Package builtin lists the functions that come with clusterfn.
package builtin

import (
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/annotatepv"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp"
	"github.com/clusterfn/clusterfn/functions/expandtemplate"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance"
	"github.com/clusterfn/clusterfn/functions/noderollout"
	"github.com/clusterfn/clusterfn/functions/volumeclaim"
)

// All returns them, with the one first that is installed by default.
func All() []functions.Function {
	return []functions.Function{
		annotatepv.Function(),
		nodemaintenance.Function(),
		noderollout.Function(),
		expandtemplate.Function(),
		volumeclaim.Function(),
		cloudflowapp.Function(),
	}
}
