// Package command is clusterfn maintenance: it creates, joins, leaves and shows NodeMaintenance requests, and
// starts and follows rollouts.
package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

const (
	pollInterval      = 200 * time.Millisecond
	completionTimeout = 3 * time.Second
)

// New returns the maintenance command, with request, release, fail, status and rollout below it.
func New() *cobra.Command {
	c := connection{&deployed.Flags{}}
	command := &cobra.Command{
		Use:   "maintenance",
		Short: "Take nodes out of service, give them back, see who holds which, and roll a fleet",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	c.AddTo(command.PersistentFlags())
	command.PersistentFlags().StringVarP(&c.Context.Namespace, "namespace", "n", "", "the namespace of a new request, or of a rollout; existing requests are found in all")
	command.AddCommand(c.requestCommand(), c.releaseCommand(), c.failCommand(), c.statusCommand(), c.rolloutCommand())
	return command
}

type connection struct{ *deployed.Flags }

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

func (c connection) addRequestorFlag(command *cobra.Command, id *string) {
	command.Flags().StringVar(id, "requestor", "", "who holds the node, such as alice or firmware.example.com")
	_ = command.MarkFlagRequired("requestor")
	_ = command.RegisterFlagCompletionFunc("requestor", func(command *cobra.Command, args []string, _ string) (ids []cobra.Completion, _ cobra.ShellCompDirective) {
		if cluster, err := c.Connect(); err == nil && len(args) > 0 {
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

const maxHoldersInSentence = 10

// someOf names the first few holders, for a sentence. A request may have hundreds.
func someOf(holders []string) string { return terminal.Some(holders, ", ", maxHoldersInSentence) }

func nameOf(r *api.NodeMaintenance) string { return r.Namespace + "/" + r.Name }

func say(to io.Writer, format string, args ...any) {
	fmt.Fprintln(to, terminal.Line(fmt.Sprintf(format, args...)))
}
