package cli

import (
	"fmt"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

type approveOptions struct {
	connection *connectionFlags
	settings   settingsFlags
	yes        bool
}

func (o offer) approveCommand() *cobra.Command {
	var options approveOptions
	command := &cobra.Command{
		Use:   "approve FUNCTION",
		Short: "Let the removals that are due go on, and lift the brake",
		Long: "List the objects that a function would remove now, and ask. Exactly those may then go, whatever the limit, and\n" +
			"the brake is lifted. The function removes them itself, and one that holds data still gets its notice.",
		Example:           "  clusterfn approve team-namespaces",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: o.complete(false),
		RunE:              func(command *cobra.Command, args []string) error { return o.approve(command, args[0], options) },
	}
	command.Flags().BoolVarP(&options.yes, "yes", "y", false, "do not ask")
	options.connection = addConnectionFlags(command)
	options.settings.addTo(command)
	return command
}

func (o offer) approve(command *cobra.Command, name string, options approveOptions) error {
	ctx := command.Context()
	cluster, settings, f, err := o.live(ctx, name, options.connection, options.settings, false)
	if err != nil {
		return err
	}
	if err := uncontested(ctx, cluster, f); err != nil {
		return err
	}
	stored, err := f.Store(cluster).Read(ctx)
	if err != nil {
		return err
	}
	workload, err := cluster.Workload(ctx, f.Namespace, f.Name)
	if err == nil {
		err = includeLeftovers(command, cluster, f)
	}
	if err != nil {
		return err
	}
	planned, err := previewOf(ctx, f, cluster, nil)
	if err != nil {
		return err
	}
	for _, key := range batch.Sorted(planned.Failures) {
		if err := planned.Failures[key]; kube.Transient(err) || kube.Code(err) == http.StatusForbidden {
			return fmt.Errorf("cannot tell all that is due, so nothing was approved: %w", err)
		}
	}

	due := batch.Sorted(planned.Removals)
	r := review{out: command.OutOrStdout(), result: planned.Result}
	r.line(plain, "Removals that are due for %s in %s, with %s.", f.Name, cluster, settings.Name)
	r.removals(due)
	if len(due) == 0 && !stored.Ledger().Braked() {
		r.line(plain, "None is due, and the brake is off.")
		return nil
	}
	if !options.yes && !confirmed(command, r.out, fmt.Sprintf("Let these %d go, and lift the brake?", len(due))) {
		return errNotConfirmed
	}
	if err := approve(command, cluster, f.Store(cluster), planned.IDs(due), true); kube.Code(err) == http.StatusNotFound {
		return fmt.Errorf("%w. With no such namespace, approve by answering the prompt of sweep, or with a saved plan", err)
	} else if err != nil {
		return err
	}
	r.line(plain, "Approved %d, and the brake is off.", len(due))
	switch {
	case len(due) == 0:
	case stored.IsPaused():
		r.line(plain, "It is paused. To go on: %s", f.Command("resume"))
	case workload == nil || f.ModeGiven(stored) == loaded.Report:
		r.line(plain, "No deployed function writes, so remove them with: %s sweep %s -n %s", command.Root().Name(), name, f.Namespace)
	case workload.Runtime == loaded.Knative:
		r.line(plain, "The function removes them at its next sweep. To go on at once: %s", f.Command("sweep"))
	}
	return nil
}
