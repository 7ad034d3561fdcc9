package noderollout

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// summary is a rollout's state, with its message. cause is set for Blocked.
type summary struct {
	state   rollout.State
	cause   string
	message string
}

func (d *decision) wasComplete() bool {
	state, _ := d.stored.State()
	return state == rollout.Complete
}

// state sums the rollout up.
func (d *decision) state() summary {
	nodes := d.status.Nodes
	failures := d.failureMessages()
	totals := d.status.Totals()
	nothingElseLeft := totals.Finished()+len(failures) >= totals.Nodes
	switch {
	case d.ending() && len(nodes) == 0:
		return summary{state: rollout.Deleting, message: "It deletes its Jobs"}
	case d.ending():
		return summary{state: rollout.Deleting, message: "It lets its Jobs end, and releases the nodes that have not failed: " + describe(nodes)}
	case d.rules == nil:
		return summary{state: rollout.InvalidSpec, message: fmt.Sprintf("No node is started: %.800s. Correct the rollout", d.invalid)}
	case len(failures) >= int(d.rules.MaxFailures) || len(failures) > 0 && nothingElseLeft:
		return summary{state: rollout.Halted, message: failures[0]}
	case d.finished() && d.status.SoakStart.IsZero() && d.look.doubt == "":
		return d.finalState()
	case d.rules.Suspend:
		return summary{state: rollout.Suspended, message: "It starts no node while spec.suspend is true"}
	case d.count(moving) > d.yielding:
		return summary{state: rollout.Rolling, message: describe(nodes)}
	default:
		return d.idleState()
	}
}

// moving reports whether a node is on its way.
func moving(n rollout.NodeStatus) bool { return !n.Phase.Dormant() && n.Blocked == "" }

func (d *decision) failureMessages() (messages []string) {
	for _, n := range d.status.Nodes {
		// A node is Failing for a moment, unless its request cannot be written.
		if (n.Phase == rollout.Failed || n.Phase == rollout.Failing && d.passed(n.Since.Add(patience))) && !d.superseded(n) {
			messages = append(messages, n.Message)
		}
	}
	return append(messages, d.orphans...)
}

func (d *decision) finalState() summary {
	totals := d.status.Totals()
	switch {
	case totals.Nodes == 0 && d.wasComplete() && !d.status.RoundStart.IsZero():
		return summary{state: rollout.Complete, message: "Its nodes are gone"}
	case totals.Nodes == 0:
		return summary{rollout.Blocked, rollout.NoNodes, fmt.Sprintf("No node matches the nodeSelector %.300q. Compare it with kubectl get nodes --show-labels", d.rules.Selector)}
	case totals.Skipped == 0:
		return summary{state: rollout.Complete, message: fmt.Sprintf("Every node is at version %s", d.rules.Version)}
	default:
		return summary{state: rollout.Complete, message: fmt.Sprintf("Every node is at version %s, but for %d skipped", d.rules.Version, totals.Skipped)}
	}
}

// idleState is for a rollout that has nodes left, and none on its way.
func (d *decision) idleState() summary {
	nodes := d.status.Nodes
	if i := slices.IndexFunc(nodes, func(n rollout.NodeStatus) bool { return n.Blocked != "" }); i >= 0 {
		return summary{rollout.Blocked, nodes[i].Blocked, nodes[i].Name + ": " + nodes[i].Message}
	}
	cannotStart := "The nodes that are left cannot be started: " + api.Some(d.passedOver)
	switch {
	case !d.status.SoakStart.IsZero():
		return summary{state: rollout.Soaking, message: fmt.Sprintf("Wave %d soaks until %s", d.status.Wave, d.soakEnd().UTC().Format(time.RFC3339))}
	case !d.inWindow:
		return summary{state: rollout.WaitingForWindow, message: "The next window opens at " + d.windowChange.Format(time.RFC3339)}
	case d.count(func(n rollout.NodeStatus) bool { return n.Phase != rollout.Failed || d.superseded(n) }) > 0:
		return summary{state: rollout.Rolling, message: describe(nodes)}
	case d.look.doubt != "":
		return summary{state: rollout.Rolling, message: d.look.doubt}
	case d.pause.state != "":
		return d.pause
	case len(d.passedOver) == 0 && len(nodes) > 0: // A control-plane node has failed, and no other may pass it.
		return summary{state: rollout.Halted, message: nodes[0].Message}
	case d.stranded:
		return summary{rollout.Blocked, "NodesNotReady", fmt.Sprintf("%s. To skip one: kubectl label --overwrite node NODE %s=%s", cannotStart, d.rules.Mark.Key(), d.rules.Mark.Skipped())}
	default:
		return summary{state: rollout.WaitingForNodes, message: cannotStart}
	}
}

func describe(nodes []rollout.NodeStatus) string {
	var each []string
	for _, n := range nodes {
		each = append(each, fmt.Sprintf("%s (%s)", n.Name, cmp.Or(n.Blocked, string(n.Phase))))
	}
	return api.Some(each)
}
