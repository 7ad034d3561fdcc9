package command

import (
	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// drainFlags make a drainSpec.
type drainFlags struct {
	spec    api.DrainSpec
	filters []string
}

func (d *drainFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&d.spec.Force, "force", false, "also evict pods that no controller would replace")
	flags.BoolVar(&d.spec.DeleteEmptyDir, "delete-emptydir-data", false, "also evict pods with emptyDir volumes, whose data is lost")
	flags.StringVar(&d.spec.PodSelector, "pod-selector", "", "evict only the pods that match this label selector")
	flags.StringArrayVar(&d.filters, "resource", nil, "evict only the pods that request a resource matching this regular expression (repeatable)")
}

func (d drainFlags) build() *api.DrainSpec {
	for _, filter := range d.filters {
		d.spec.PodEvictionFilters = append(d.spec.PodEvictionFilters, api.EvictionFilter{ByResourceNameRegex: &filter})
	}
	return &d.spec
}
