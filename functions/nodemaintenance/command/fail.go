package command

import (
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// failureReason is the one that NVIDIA's API names for RequestorFailed.
const failureReason = "FailedMaintenance"

type failOptions struct {
	nodes              nodeChoice
	requestor, message string
	clear              bool
}

func (c connection) failCommand() *cobra.Command {
	var o failOptions
	command := &cobra.Command{
		Use:   "fail NODE... --requestor ID",
		Short: "Mark a node's maintenance as failed, or clear that",
		Long: "Set the condition RequestorFailed on the request that you hold. The node then keeps its cordon and slot, and the\n" +
			"request does not expire. With --clear the request is Ready again, and a rollout retries the node.",
		Example: `  clusterfn maintenance fail gpu-7 --requestor firmware --message 'the NIC is gone'
  clusterfn maintenance fail gpu-7 --requestor firmware --clear`,
		RunE: func(command *cobra.Command, _ []string) error {
			return o.nodes.eachHeld(command, c, o.requestor, func(cluster *deployed.Cluster, node string) error {
				return untilNoConflict(command.Context(), func() error { return o.mark(command, cluster, node) })
			})
		},
	}
	o.nodes.addTo(command, c)
	c.addRequestorFlag(command, &o.requestor)
	command.Flags().StringVar(&o.message, "message", "The maintenance has failed", "what went wrong")
	command.Flags().BoolVar(&o.clear, "clear", false, "remove the condition")
	command.MarkFlagsMutuallyExclusive("message", "clear")
	return command
}

func (o failOptions) mark(command *cobra.Command, cluster *deployed.Cluster, node string) error {
	found, err := requestsFor(command.Context(), cluster, node)
	if err != nil {
		return err
	}
	found = inOrder(found)
	i := slices.IndexFunc(found, func(r *api.NodeMaintenance) bool { return !r.Ending() && r.HeldBy(o.requestor) })
	if i < 0 {
		return fmt.Errorf("%q does not hold node %s; clusterfn maintenance status shows who does", o.requestor, node)
	}
	r, outcome, edit := found[i], "is marked as failed", func(r *api.NodeMaintenance) { r.Fail(failureReason, o.message, time.Now()) }
	if o.clear {
		outcome, edit = "was not marked as failed", (*api.NodeMaintenance).ClearFailure
		if r.Is(api.ConditionFailed) {
			outcome = "is no longer marked as failed"
		}
	}
	if change := functions.PatchStatus(api.Requests, r, "", edit); !change.Empty() {
		if _, err := cluster.Write(command.Context(), kube.RequestFor(change)); err != nil {
			return fmt.Errorf("cannot change %s: %w", nameOf(r), err)
		}
	}
	say(command.OutOrStdout(), "%s for node %s %s.", nameOf(r), node, outcome)
	return nil
}
