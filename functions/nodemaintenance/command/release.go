package command

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

func (c connection) releaseCommand() *cobra.Command {
	var nodes nodeChoice
	var requestor string
	command := &cobra.Command{
		Use:   "release NODE... --requestor ID",
		Short: "Leave a node's request, or delete it if it is yours",
		Long:  "Leave a node's request, or delete it if it is yours. The node returns to service when its last holder has gone.",
		Example: `  clusterfn maintenance release gpu-7 --requestor firmware
  clusterfn maintenance release -l pool=gpu --requestor firmware`,
		RunE: func(command *cobra.Command, _ []string) error {
			return nodes.eachHeld(command, c, requestor, func(cluster *deployed.Cluster, node string) error { return release(command, cluster, node, requestor) })
		},
	}
	nodes.addTo(command, c)
	c.addRequestorFlag(command, &requestor)
	return command
}

func release(command *cobra.Command, cluster *deployed.Cluster, node, id string) error {
	ctx := command.Context()
	var left, working bool
	var others []string
	if err := untilNoConflict(ctx, func() error {
		found, err := requestsFor(ctx, cluster, node)
		others = nil
		for _, r := range slices.DeleteFunc(found, (*api.NodeMaintenance).Ending) {
			if !r.HeldBy(id) {
				others = append(others, r.Holders()...)
				continue
			}
			holder := id
			if r.AtWork() && (id == r.Spec.RequestorID || id == r.WorkHolder()) {
				holder, working = r.Spec.RequestorID, true // Only the owner's function knows when its work is over.
			}
			others = append(others, without(holder, r.Holders())...)
			if err := leave(ctx, cluster, r, holder); err != nil && !apierrors.IsNotFound(err) {
				return err
			}
			left = true
			say(command.OutOrStdout(), "%s has left %s.", holder, nameOf(r))
		}
		return err
	}); err != nil {
		return fmt.Errorf("cannot release node %s: %w", node, err)
	}

	switch {
	case working:
		say(command.OutOrStdout(), "Node %s stays out of service until its Job is over, since that may reboot it.", node)
	case len(others) == 0:
		say(command.OutOrStdout(), "No one holds node %s.", node)
	case left:
		say(command.OutOrStdout(), "Node %s is still held by %s.", node, someOf(others))
	default:
		return fmt.Errorf("%q does not hold node %s; its holders are %s", id, node, someOf(others))
	}
	return nil
}

func leave(ctx context.Context, cluster *deployed.Cluster, r *api.NodeMaintenance, id string) error {
	if slices.Contains(r.Spec.AdditionalRequestors, id) {
		stored, err := cluster.Write(ctx, kube.RequestFor(functions.Patch(api.Requests, r, "", func(r *api.NodeMaintenance) {
			r.Spec.AdditionalRequestors = without(id, r.Spec.AdditionalRequestors)
		})))
		if err != nil {
			return err
		}
		if r, err = functions.Decode[api.NodeMaintenance](stored); err != nil {
			return err
		}
	}
	if r.Spec.RequestorID != id || r.DeletionTimestamp != nil {
		return nil
	}
	// Without the finalizer, deleting the request would remove it at once, and its joiners would lose the
	// node.
	if len(r.Spec.AdditionalRequestors) > 0 && !r.HasFinalizer() {
		return fmt.Errorf("node-maintenance has not taken charge of %s yet, so its joiners would lose it; check that it runs, and try again", nameOf(r))
	}
	_, err := cluster.Write(ctx, kube.RequestFor(functions.Delete(api.Requests, r, "")))
	return err
}

func without(id string, ids []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(other string) bool { return other == id })
}
