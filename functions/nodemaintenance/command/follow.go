package command

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
	"github.com/clusterfn/clusterfn/internal/operator/deployed"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

// follow shows a request's progress until it is Ready, or can no longer become Ready for this requestor.
func follow(command *cobra.Command, cluster *deployed.Cluster, held, wanted *api.NodeMaintenance, o requestOptions) error {
	ctx := command.Context()
	if o.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, o.timeout)
		defer cancel()
	}
	display := &progress{to: command.ErrOrStderr()}
	err := wait.PollUntilContextCancel(ctx, pollInterval, true, func(ctx context.Context) (bool, error) {
		r, err := functions.Get[api.NodeMaintenance](ctx, cluster.View(), api.Requests.Ref(held.Namespace, held.Name))
		switch {
		case kube.Transient(err):
			return false, nil // The drain may have evicted an API server.
		case err != nil:
			return false, err
		case r == nil || r.UID != held.UID || r.Ending() || !slices.Contains(r.Holders(), o.requestor):
			return false, fmt.Errorf("%s no longer holds %s; request the node again", o.requestor, nameOf(held))
		case r.Phase() == api.RequestorFailed:
			return false, fmt.Errorf("a requestor has marked %s as failed; you still hold it", nameOf(held))
		case r.Shortfall(wanted) != "":
			return false, fmt.Errorf("%s was edited, and now %s; release the node, and request it again", nameOf(held), r.Shortfall(wanted))
		}
		display.show(r)
		widened, _ := r.Widened() // If so, Ready is about to be withdrawn.
		return r.Is(api.ConditionReady) && !widened, nil
	})
	display.clearBar()
	if wait.Interrupted(err) {
		return fmt.Errorf("node %s is not ready yet, and the request stays. To give up: clusterfn maintenance release %[1]s --requestor %s", held.Spec.NodeName, o.requestor)
	} else if err == nil {
		say(command.OutOrStdout(), "Node %s is ready for maintenance.", held.Spec.NodeName)
	}
	return err
}

// progress prints a line for each change of status. On a terminal it shows a drain as a progress bar.
type progress struct {
	to   io.Writer
	last string
	bar  *progressbar.ProgressBar
}

func (p *progress) show(r *api.NodeMaintenance) {
	drain := r.Status.Drain
	if r.Phase() == api.Draining && drain != nil && drain.EvictionPods > 0 && !r.Is(api.ConditionBlocked) && terminal.Is(p.to) {
		if p.bar == nil {
			p.bar = progressbar.NewOptions(int(drain.EvictionPods), progressbar.OptionSetWriter(p.to), progressbar.OptionSetDescription("Draining"),
				progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(false))
		}
		p.bar.ChangeMax(int(drain.EvictionPods))
		_ = p.bar.Set(int(drain.EvictionPods) - len(drain.WaitForEviction))
		p.last = ""
		return
	}
	if line := fmt.Sprintf("%s: %s", r.Phase(), cmp.Or(detail(r), "No word from node-maintenance yet")); line != p.last {
		p.clearBar()
		say(p.to, "%s", line)
		p.last = line
	}
}

func (p *progress) clearBar() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}
