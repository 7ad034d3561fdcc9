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

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
)

// retryTimeout bounds the retries after conflicts, and the wait for a released request to free its name.
const retryTimeout = 30 * time.Second

var errNameInUse = errors.New("a released request still has the name; check that node-maintenance runs, or choose another with --name")

type requestOptions struct {
	requestor, name, awaited string
	drain, wait              bool
	nodes                    nodeChoice
	drainFlags               drainFlags
	timeout, lifetime        time.Duration
}

func (c connection) requestCommand() *cobra.Command {
	var o requestOptions
	command := &cobra.Command{
		Use:   "request NODE... --requestor ID",
		Short: "Ask for a node to be cordoned and drained, or join its request",
		Long: "Ask for a node to be cordoned and drained. If the node has a request that does all that you ask, join that one:\n" +
			"the node then stays out of service until every holder has released it. Behind one that does less, queue your own.",
		Example: `  clusterfn maintenance request gpu-7 --requestor firmware --wait
  clusterfn maintenance request gpu-7 --requestor driver-upgrade --resource '^nvidia.com/gpu' --delete-emptydir-data
  clusterfn maintenance request -l rack=r12 --requestor cabling`,
		RunE: func(command *cobra.Command, _ []string) error { return c.request(command, o) },
	}
	o.nodes.addTo(command, c)
	o.drainFlags.addTo(command)
	c.addRequestorFlag(command, &o.requestor)
	flags := command.Flags()
	flags.BoolVar(&o.wait, "wait", false, "show progress until each node has been ready for maintenance")
	flags.DurationVar(&o.timeout, "timeout", 0, "stop waiting after this long, and leave the request in place (0 is never)")
	flags.DurationVar(&o.lifetime, "for", 0, "release the node once it has been ready this long, such as 2h (default: hold it until you release it)")
	flags.StringVar(&o.name, "name", "", "the name of a new request (default the node's, with the requestor's added if that is taken)")
	flags.BoolVar(&o.drain, "drain", true, "evict the node's pods; false only cordons it")
	flags.StringVar(&o.awaited, "after-pods", "", "first let the pods that match this label selector finish")
	return command
}

func (o requestOptions) build(namespace, node string) *api.NodeMaintenance {
	r := &api.NodeMaintenance{Spec: api.Spec{RequestorID: o.requestor, NodeName: node}}
	r.Namespace, r.Name = namespace, cmp.Or(o.name, node)
	r.Annotations = map[string]string{api.NeverExpires: "true"}
	if o.lifetime != 0 {
		r.Annotations = map[string]string{api.ExpiresAfter: o.lifetime.String()}
	}
	if o.drain {
		r.Spec.DrainSpec = o.drainFlags.build()
	}
	if o.awaited != "" {
		r.Spec.WaitForPodCompletion = &api.WaitSpec{PodSelector: o.awaited}
	}
	return r
}

// check finds all the mistakes that it can before the first request is filed.
func (o requestOptions) check(ctx context.Context, cluster *deployed.Cluster, nodes []string) error {
	if o.requestor == "" {
		return errors.New("--requestor is empty; say who holds the node")
	}
	if o.lifetime < 0 {
		return errors.New("--for is negative; give a time such as 2h")
	}
	if o.name != "" && len(nodes) > 1 {
		return errors.New("--name is for one node; leave it out, and each request gets its node's name")
	}
	if _, err := o.build("", "").Rules(); err != nil {
		return err
	}
	for _, node := range o.nodes.names {
		if found, err := cluster.Get(ctx, functions.Nodes.Ref("", node)); found == nil && !apierrors.IsForbidden(err) {
			return cmp.Or(err, fmt.Errorf("there is no node %q in %s", node, cluster))
		}
	}
	return nil
}

func (c connection) request(command *cobra.Command, o requestOptions) error {
	ctx := command.Context()
	cluster, err := c.Connect()
	if err != nil {
		return err
	}
	namespace, _, err := c.Loader().Namespace()
	if err != nil {
		return err
	}
	nodes, err := o.nodes.resolve(ctx, cluster)
	if err == nil {
		err = o.check(ctx, cluster, nodes)
	}
	if err != nil {
		return err
	}

	var held []*api.NodeMaintenance
	for _, node := range nodes {
		wanted := o.build(namespace, node)
		var filed holdResult
		if err := untilNoConflict(ctx, func() (err error) {
			filed, err = hold(ctx, cluster, wanted, o.name != "")
			return err
		}); err != nil {
			return fmt.Errorf("cannot request node %s: %w", node, err)
		}
		held = append(held, filed.request)
		say(command.OutOrStdout(), "%s %s for node %s, held by %s.", filed.verb, nameOf(filed.request), node, someOf(filed.request.Holders()))
		if ahead := filed.notJoined; ahead != nil {
			say(command.ErrOrStderr(), "It takes turns with %s, which was not joined because it %s.", nameOf(ahead), shortfall(ahead, wanted))
		}
	}
	if !o.wait {
		return nil
	}
	return follow(command, cluster, held, o)
}

// untilNoConflict retries a read-modify-write while it fails with a conflict or errNameInUse.
func untilNoConflict(ctx context.Context, try func() error) (problem error) {
	stopped := wait.PollUntilContextTimeout(ctx, pollInterval, retryTimeout, true, func(context.Context) (bool, error) {
		problem = try()
		return !apierrors.IsConflict(problem) && !errors.Is(problem, errNameInUse), nil
	})
	return cmp.Or(problem, stopped)
}
