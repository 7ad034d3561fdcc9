package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/internal/command/manifests"
)

// plannedChart is the functions of a chart, and the names of those that it enables by default.
type plannedChart struct {
	installs []manifests.Install
	enabled  []string
}

// planChart returns nil if no chart was asked for.
func (options manifestsOptions) planChart(command *cobra.Command, installs []manifests.Install, withCatalog bool) (*plannedChart, error) {
	if options.chart == "" {
		return nil, nil
	}
	if withCatalog {
		ready, err := options.catalogInstalls(command)
		if err != nil {
			return nil, err
		}
		installs = slices.Concat(installs, slices.DeleteFunc(ready, func(added manifests.Install) bool {
			return slices.ContainsFunc(installs, func(fellow manifests.Install) bool { return fellow.Function.Name == added.Function.Name })
		}))
	}
	enabled, err := manifests.EnabledInChart(options.chart, installs)
	return &plannedChart{installs, enabled}, err
}

func (chart plannedChart) write(command *cobra.Command, options manifestsOptions) error {
	folder, err := manifests.RenderChart(chart.installs, chart.enabled, options.Options)
	if err == nil {
		_, err = saveFolder(command, folder, options.chart, "Put the change in a values file of your own")
	}
	if err == nil && options.output != standardOutput {
		say(command, "Wrote the chart %s.", options.chart)
	}
	return err
}
