package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
)

// retryTimeout bounds the retries after conflicts, and the wait for a released request to free its name.
const retryTimeout = 30 * time.Second

var errNameInUse = errors.New("a released request still has the name; check that node-maintenance runs, or choose another with --name")

type requestOptions struct {
	requestor, name, awaited string
	drain, wait              bool
	drainSpec                api.DrainSpec
	filters                  []string
	timeout                  time.Duration
}

func (c connection) requestCommand() *cobra.Command {
	var o requestOptions
	command := &cobra.Command{
		Use:   "request NODE --requestor ID",
		Short: "Ask for a node to be cordoned and drained, or join its request",
		Long: "Ask for a node to be cordoned and drained. If the node has a request that does all that you ask, join that one:\n" +
			"the node then stays out of service until every holder has released it. Behind one that does less, queue your own.",
		Example: `  clusterfn maintenance request gpu-7 --requestor firmware --wait
  clusterfn maintenance request gpu-7 --requestor driver-upgrade --resource '^nvidia.com/gpu' --delete-emptydir-data`,
		Args:              oneNode,
		ValidArgsFunction: c.completeNode,
		RunE:              func(command *cobra.Command, args []string) error { return c.request(command, args[0], o) },
	}
	c.addRequestorFlag(command, &o.requestor)
	flags := command.Flags()
	flags.BoolVar(&o.wait, "wait", false, "show progress until the node is ready for maintenance")
	flags.DurationVar(&o.timeout, "timeout", 0, "stop waiting after this long, and leave the request in place (0 is never)")
	flags.StringVar(&o.name, "name", "", "the name of a new request (default the node's, with the requestor's added if that is taken)")
	flags.BoolVar(&o.drain, "drain", true, "evict the node's pods; false only cordons it")
	flags.BoolVar(&o.drainSpec.Force, "force", false, "also evict pods that no controller would replace")
	flags.BoolVar(&o.drainSpec.DeleteEmptyDir, "delete-emptydir-data", false, "also evict pods with emptyDir volumes, whose data is lost")
	flags.StringVar(&o.drainSpec.PodSelector, "pod-selector", "", "evict only the pods that match this label selector")
	flags.StringArrayVar(&o.filters, "resource", nil, "evict only the pods that request a resource matching this regular expression (repeatable)")
	flags.StringVar(&o.awaited, "after-pods", "", "first let the pods that match this label selector finish")
	return command
}

func (o requestOptions) build(namespace, node string) (*api.NodeMaintenance, error) {
	r := &api.NodeMaintenance{Spec: api.Spec{RequestorID: o.requestor, NodeName: node}}
	r.Namespace, r.Name = namespace, cmp.Or(o.name, node)
	for _, filter := range o.filters {
		o.drainSpec.PodEvictionFilters = append(o.drainSpec.PodEvictionFilters, api.EvictionFilter{ByResourceNameRegex: &filter})
	}
	if o.drain {
		r.Spec.DrainSpec = &o.drainSpec
	}
	if o.awaited != "" {
		r.Spec.WaitForPodCompletion = &api.WaitSpec{PodSelector: o.awaited}
	}
	if o.requestor == "" {
		return nil, errors.New("--requestor is empty; say who holds the node")
	}
	_, err := r.Rules()
	return r, err
}

func (c connection) request(command *cobra.Command, node string, o requestOptions) error {
	ctx := command.Context()
	cluster, err := c.connect()
	if err != nil {
		return err
	}
	namespace, _, err := c.ToRawKubeConfigLoader().Namespace()
	if err != nil {
		return err
	}
	wanted, err := o.build(namespace, node)
	if err != nil {
		return err
	}
	if found, err := cluster.Get(ctx, api.Nodes.Ref("", node)); found == nil && !apierrors.IsForbidden(err) {
		return cmp.Or(err, fmt.Errorf("there is no node %q in %s", node, cluster))
	}

	var filed holdResult
	if err := untilNoConflict(ctx, func() (err error) {
		filed, err = hold(ctx, cluster, wanted, o.name != "")
		return err
	}); err != nil {
		return fmt.Errorf("cannot request node %s: %w", node, err)
	}
	held := filed.request
	say(command.OutOrStdout(), "%s %s for node %s, held by %s.", filed.verb, nameOf(held), node, someOf(held.Holders()))
	if ahead := filed.notJoined; ahead != nil {
		say(command.ErrOrStderr(), "It takes turns with %s, which was not joined because it %s.", nameOf(ahead), shortfall(ahead, wanted))
	}
	if !o.wait {
		return nil
	}
	return follow(command, cluster, held, wanted, o)
}

// untilNoConflict retries a read-modify-write while it fails with a conflict or errNameInUse.
func untilNoConflict(ctx context.Context, try func() error) (problem error) {
	stopped := wait.PollUntilContextTimeout(ctx, pollInterval, retryTimeout, true, func(context.Context) (bool, error) {
		problem = try()
		return !apierrors.IsConflict(problem) && !errors.Is(problem, errNameInUse), nil
	})
	return cmp.Or(problem, stopped)
}
