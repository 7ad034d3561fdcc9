package command

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
)

// nodeChoice is the nodes that a command is given: by name, or by -l.
type nodeChoice struct {
	names    []string
	selector string
}

// addTo makes the command take nodes. It refuses an empty name or selector, as from an unset shell variable, which
// would select every node.
func (n *nodeChoice) addTo(command *cobra.Command, c connection) {
	command.Flags().StringVarP(&n.selector, "selector", "l", "", "the nodes with these labels, such as pool=gpu, in place of names")
	command.ValidArgsFunction = c.completeNode
	command.Args = func(_ *cobra.Command, args []string) error {
		selector, err := labels.Parse(n.selector)
		if err != nil {
			return fmt.Errorf("--selector: %w", err)
		}
		if slices.Contains(args, "") || (len(args) == 0) == selector.Empty() {
			return errors.New("name one node or more, or else select them with -l")
		}
		for _, name := range args {
			if !slices.Contains(n.names, name) {
				n.names = append(n.names, name)
			}
		}
		return nil
	}
}

func (n *nodeChoice) resolve(ctx context.Context, cluster *deployed.Cluster) ([]string, error) {
	if n.names != nil {
		return n.names, nil
	}
	names, err := nodeNames(ctx, cluster, n.selector)
	if err == nil && len(names) == 0 {
		return nil, fmt.Errorf("no node in %s matches %q", cluster, n.selector)
	}
	return names, err
}

// eachHeld calls do for each chosen node, and goes on after an error. Of the nodes that -l selects, it passes over those
// that the requestor does not hold.
func (n *nodeChoice) eachHeld(command *cobra.Command, c connection, id string, do func(cluster *deployed.Cluster, node string) error) error {
	ctx := command.Context()
	cluster, err := c.Connect()
	if err != nil {
		return err
	}
	nodes, err := n.resolve(ctx, cluster)
	if err == nil && n.names == nil {
		nodes, err = heldBy(ctx, cluster, id, nodes)
	}
	if err != nil {
		return err
	}
	if len(nodes) == 0 {
		say(command.OutOrStdout(), "%s holds none of these nodes.", id)
	}
	var problems []error
	for _, node := range nodes {
		if problems = append(problems, do(cluster, node)); ctx.Err() != nil {
			break
		}
	}
	return errors.Join(problems...)
}

func heldBy(ctx context.Context, cluster *deployed.Cluster, id string, nodes []string) ([]string, error) {
	all, err := requestsFor(ctx, cluster, "")
	held := map[string]bool{}
	for _, r := range all {
		if !r.Ending() && r.HeldBy(id) {
			held[r.Spec.NodeName] = true
		}
	}
	return slices.DeleteFunc(nodes, func(node string) bool { return !held[node] }), err
}

func nodeNames(ctx context.Context, cluster *deployed.Cluster, selector string) (names []string, _ error) {
	query := functions.Query{Kind: functions.Nodes, Labels: selector, Columns: "Name"}
	for node, err := range functions.Rows(ctx, cluster.View(), query, func(cells []string) (*metav1.PartialObjectMetadata, error) {
		return &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Name: cells[0]}}, nil
	}) {
		if err != nil {
			return nil, err
		}
		names = append(names, node.Name)
	}
	return names, nil
}

func (c connection) completeNode(command *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	if cluster, err := c.Connect(); err == nil {
		ctx, cancel := context.WithTimeout(command.Context(), completionTimeout)
		defer cancel()
		names, _ = nodeNames(ctx, cluster, "")
	}
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(args, name) }), cobra.ShellCompDirectiveNoFileComp
}
