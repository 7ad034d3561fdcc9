// Package command is clusterfn maintenance: it creates, joins, leaves and shows NodeMaintenance requests.
package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/cli-runtime/pkg/genericclioptions"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
	"github.com/clusterfn/clusterfn/internal/operator/deployed"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

const (
	pollInterval      = 200 * time.Millisecond
	completionTimeout = 3 * time.Second
)

// New returns the maintenance command, with request, release and status below it.
func New() *cobra.Command {
	c := connection{genericclioptions.NewConfigFlags(false)}
	c.CacheDir = nil
	command := &cobra.Command{
		Use:   "maintenance",
		Short: "Take a node out of service, give it back, and see who holds which",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	c.AddFlags(command.PersistentFlags())
	command.PersistentFlags().Lookup("namespace").Usage = "the namespace of a new request; existing ones are found in all"
	command.AddCommand(c.requestCommand(), c.releaseCommand(), c.statusCommand())
	return command
}

type connection struct{ *genericclioptions.ConfigFlags }

func (c connection) connect() (*deployed.Cluster, error) { return deployed.ConnectWith(c.ConfigFlags) }

// requestsFor lists the requests for a node, or for all nodes if the name is empty.
func requestsFor(ctx context.Context, cluster *deployed.Cluster, node string) ([]*api.NodeMaintenance, error) {
	query := functions.Query{Kind: api.Requests}
	if node != "" {
		query.Fields = fields.OneTermEqualSelector("spec.nodeName", node).String()
	}
	found, err := functions.List[api.NodeMaintenance](ctx, cluster.View(), query)
	if errors.Is(err, functions.ErrKindNotServed) {
		return nil, fmt.Errorf("%w; install node-maintenance first: kubectl apply -k deploy/crds/node-maintenance", err)
	}
	return found, err
}

// oneNode also refuses an empty name, as from an unset shell variable, which would select every node.
func oneNode(_ *cobra.Command, args []string) error {
	if len(args) != 1 || args[0] == "" {
		return errors.New("name one node")
	}
	return nil
}

func (c connection) completeNode(command *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	if cluster, err := c.connect(); err == nil && len(args) == 0 {
		ctx, cancel := context.WithTimeout(command.Context(), completionTimeout)
		defer cancel()
		found, _ := functions.List[metav1.PartialObjectMetadata](ctx, cluster.View(), functions.Query{Kind: api.Nodes})
		for _, node := range found {
			names = append(names, node.Name)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func (c connection) addRequestorFlag(command *cobra.Command, id *string) {
	command.Flags().StringVar(id, "requestor", "", "who holds the node, such as alice or firmware.example.com")
	_ = command.MarkFlagRequired("requestor")
	_ = command.RegisterFlagCompletionFunc("requestor", func(command *cobra.Command, args []string, _ string) (ids []cobra.Completion, _ cobra.ShellCompDirective) {
		if cluster, err := c.connect(); err == nil && len(args) == 1 {
			ctx, cancel := context.WithTimeout(command.Context(), completionTimeout)
			defer cancel()
			found, _ := requestsFor(ctx, cluster, args[0])
			for _, r := range found {
				for _, holder := range r.Holders() {
					ids = append(ids, terminal.Line(holder))
				}
			}
		}
		return ids, cobra.ShellCompDirectiveNoFileComp
	})
}

// detail is what blocks a request, or else what it is doing.
func detail(r *api.NodeMaintenance) string {
	return cmp.Or(r.Condition(api.ConditionBlocked).Message, r.Condition(api.ConditionReady).Message)
}

const maxHoldersInSentence = 10

// someOf names the first few holders, for a sentence. A request may have hundreds.
func someOf(holders []string) string { return terminal.Some(holders, ", ", maxHoldersInSentence) }

func nameOf(r *api.NodeMaintenance) string { return r.Namespace + "/" + r.Name }

func say(to io.Writer, format string, args ...any) {
	fmt.Fprintln(to, terminal.Line(fmt.Sprintf(format, args...)))
}
