package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
	"github.com/clusterfn/clusterfn/internal/deployed"
	"github.com/clusterfn/clusterfn/internal/kube"
)

// filingPatience bounds the retries after conflicts, and the wait for a released request to free its name.
const filingPatience = 30 * time.Second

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
		Long: "Ask for a node to be cordoned and drained. If the node has a request already, join that one: its spec stands,\n" +
			"and the node stays out of service until every holder has released it.",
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
	flags.StringVar(&o.name, "name", "", "the name of a new request (default the node's)")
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
	_, err := r.Spec.Rules()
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

	var held *api.NodeMaintenance
	var verb string
	if err := untilNoConflict(ctx, func() (err error) {
		held, verb, err = hold(ctx, cluster, wanted)
		return err
	}); err != nil {
		return fmt.Errorf("cannot request node %s: %w", node, err)
	}
	say(command.OutOrStdout(), "%s %s for node %s, held by %s.", verb, nameOf(held), node, strings.Join(held.Holders(), ", "))
	if shortfall := shortfall(held, wanted); shortfall != "" {
		say(command.ErrOrStderr(), "Warning: the request's spec stands, and %s. Look at the node before you work on it.", shortfall)
	}
	if !o.wait {
		return nil
	}
	return follow(command, cluster, held, o)
}

// untilNoConflict runs a read and its guarded write again for as long as other writers come between.
func untilNoConflict(ctx context.Context, try func() error) (problem error) {
	stopped := wait.PollUntilContextTimeout(ctx, pollInterval, filingPatience, true, func(context.Context) (bool, error) {
		problem = try()
		return !apierrors.IsConflict(problem) && !errors.Is(problem, errNameInUse), nil
	})
	return cmp.Or(problem, stopped)
}

// hold joins the node's request that is furthest on, or creates one. The join is guarded,
// so it never lands on a request whose release has begun.
func hold(ctx context.Context, cluster *deployed.Cluster, wanted *api.NodeMaintenance) (_ *api.NodeMaintenance, verb string, _ error) {
	found, err := requestsFor(ctx, cluster, wanted.Spec.NodeName)
	if err != nil {
		return nil, "", err
	}
	id, open := wanted.Spec.RequestorID, slices.DeleteFunc(inOrder(found), (*api.NodeMaintenance).Ending)
	if i := slices.IndexFunc(open, func(r *api.NodeMaintenance) bool { return slices.Contains(r.Holders(), id) }); i >= 0 {
		return open[i], "Found", nil
	}
	change, verb := functions.Create(api.Requests, wanted, ""), "Created"
	if len(open) > 0 {
		verb, change = "Joined", functions.Patch(api.Requests, open[0], "", func(r *api.NodeMaintenance) {
			r.Spec.AdditionalRequestors = append(r.Spec.AdditionalRequestors, id)
		})
	}
	stored, err := cluster.Write(ctx, change)
	if kube.Conflicts(change, err) {
		err = lostRace(ctx, cluster, change, wanted)
	}
	if err != nil {
		return nil, "", err
	}
	held, err := functions.Decode[api.NodeMaintenance](stored)
	return held, verb, err
}

// lostRace tells a race that another try will settle from a name that belongs to another node's request.
func lostRace(ctx context.Context, cluster *deployed.Cluster, change functions.Change, wanted *api.NodeMaintenance) error {
	other, err := functions.Get[api.NodeMaintenance](ctx, cluster.View(), change.Target)
	if other != nil && other.Spec.NodeName != wanted.Spec.NodeName {
		return fmt.Errorf("%s is a request for node %s; choose another name with --name", nameOf(other), other.Spec.NodeName)
	}
	return cmp.Or(err, errNameInUse)
}

// shortfall says how a request that was joined may leave more on the node than was asked.
func shortfall(held, wanted *api.NodeMaintenance) string {
	has, wants := held.Spec.DrainSpec, wanted.Spec.DrainSpec
	switch {
	case !held.Cordons():
		return "it does not cordon"
	case wants == nil:
		return ""
	case has == nil:
		return "it does not drain"
	case has.PodSelector != "" && has.PodSelector != wants.PodSelector:
		return fmt.Sprintf("it evicts only the pods that match %q", has.PodSelector)
	case len(has.PodEvictionFilters) > 0 && !reflect.DeepEqual(has.PodEvictionFilters, wants.PodEvictionFilters):
		return "it evicts only the pods that request certain resources"
	default:
		return ""
	}
}
