package command

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

// follower shows the progress of requests until each has been Ready. From then on, a node may be released to make room
// for the others.
type follower struct {
	progress
	wanted *api.NodeMaintenance
	// awaited are the requests that have not been Ready yet, as they were filed.
	awaited []*api.NodeMaintenance
	several bool
	// told holds the last line about each node.
	told map[string]string
}

func follow(command *cobra.Command, cluster *deployed.Cluster, held []*api.NodeMaintenance, o requestOptions) error {
	f := &follower{progress: progress{to: command.ErrOrStderr()}, wanted: o.build("", ""), awaited: held, several: len(held) > 1, told: map[string]string{}}
	interrupted, err := poll(command.Context(), o.timeout, func(ctx context.Context) (bool, error) {
		live, err := f.read(ctx, cluster)
		if err != nil {
			return false, err
		}
		var left []*api.NodeMaintenance
		for _, filed := range f.awaited {
			switch ready, err := f.check(filed, live[nameOf(filed)]); {
			case err != nil:
				return false, err
			case ready:
				f.clearBar()
				say(command.OutOrStdout(), "Node %s is ready for maintenance.", filed.Spec.NodeName)
			default:
				left = append(left, filed)
			}
		}
		f.awaited = left
		return len(left) == 0, nil
	})
	if f.clearBar(); !interrupted {
		return err
	}
	var nodes []string
	for _, r := range f.awaited {
		nodes = append(nodes, r.Spec.NodeName)
	}
	form := "node %s is not ready yet, and the request stays"
	if len(nodes) > 1 {
		form = "the nodes %s are not ready yet, and their requests stay"
	}
	return fmt.Errorf(form+". To give up: clusterfn maintenance release %s --requestor %s", someOf(nodes), strings.Join(nodes, " "), o.requestor)
}

func (f *follower) read(ctx context.Context, cluster *deployed.Cluster) (map[string]*api.NodeMaintenance, error) {
	if first := f.awaited[0]; len(f.awaited) == 1 {
		r, err := functions.Get[api.NodeMaintenance](ctx, cluster.View(), api.Requests.Ref(first.Namespace, first.Name))
		return map[string]*api.NodeMaintenance{nameOf(first): r}, err
	}
	all, err := requestsFor(ctx, cluster, "")
	live := map[string]*api.NodeMaintenance{}
	for _, r := range all {
		live[nameOf(r)] = r
	}
	return live, err
}

// check returns an error if the request can no longer become Ready for this requestor.
func (f *follower) check(filed, r *api.NodeMaintenance) (ready bool, _ error) {
	switch id := f.wanted.Spec.RequestorID; {
	case r == nil || r.UID != filed.UID || r.Ending() || !slices.Contains(r.Holders(), id):
		return false, fmt.Errorf("%s no longer holds %s; request the node again", id, nameOf(filed))
	case r.Phase() == api.RequestorFailed && r.Is(api.ConditionFailed):
		return false, fmt.Errorf("a requestor has marked %s as failed; you still hold it", nameOf(filed))
	case r.Shortfall(f.wanted) != "":
		return false, fmt.Errorf("%s was edited, and now %s; release the node, and request it again", nameOf(filed), r.Shortfall(f.wanted))
	}
	f.show(r)
	widened, _ := r.Widened() // If so, Ready is about to be withdrawn.
	return r.Is(api.ConditionReady) && !widened, nil
}

// show prints a line for each change of status. On a terminal it shows a single drain as a bar.
func (f *follower) show(r *api.NodeMaintenance) {
	node, drain := r.Spec.NodeName, r.Status.Drain
	if !f.several && r.Phase() == api.Draining && drain != nil && len(drain.WaitForEviction) > 0 && !r.Is(api.ConditionBlocked) && terminal.Is(f.to) {
		f.setBar("Draining", int(drain.EvictionPods)-len(drain.WaitForEviction), int(drain.EvictionPods))
		f.last, f.told[node] = "", ""
		return
	}
	line := fmt.Sprintf("%s: %s", r.Phase(), cmp.Or(r.Detail(), "No word from node-maintenance yet"))
	if f.several {
		line = node + ": " + line
	}
	if f.told[node] != line {
		f.line(line)
		f.told[node] = line
	}
}
