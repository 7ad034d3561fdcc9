package noderollout

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// idleReasons are what plan and explain say of a rollout that has no change and no wait.
var idleReasons = map[rollout.State]string{
	rollout.Complete: "complete", rollout.Suspended: "suspended", rollout.Deleting: "being deleted",
}

// state sums the rollout up.
func (d *decision) state() (_ rollout.State, message string) {
	totals, nodes := d.status.Totals(), d.status.Nodes
	failed := slices.DeleteFunc(slices.Clone(nodes), func(n rollout.NodeStatus) bool { return n.Phase != rollout.Failed })
	switch idle := len(nodes) == len(failed); {
	case d.ending() && len(nodes) == 0:
		return rollout.Deleting, "It deletes its Jobs"
	case d.ending():
		return rollout.Deleting, "It lets its Jobs end, and releases its nodes: " + describe(nodes)
	case d.rules == nil:
		return rollout.InvalidSpec, fmt.Sprintf("No node is started: %.800s. Correct the rollout", d.invalid)
	case totals.Nodes == 0 && len(nodes) == 0:
		return rollout.Complete, "No node matches the nodeSelector"
	case totals.Done >= totals.Nodes && len(nodes) == 0:
		return rollout.Complete, fmt.Sprintf("Every node is at version %s", d.rules.Version)
	case totals.Finished() >= totals.Nodes && len(nodes) == 0:
		return rollout.Complete, fmt.Sprintf("Every node is at version %s, but for %d skipped", d.rules.Version, totals.Skipped)
	case len(failed) >= int(d.rules.MaxFailures) || len(failed) > 0 && totals.Finished()+len(failed) >= totals.Nodes:
		return rollout.Halted, failed[0].Message
	case d.rules.Suspend:
		return rollout.Suspended, "It starts no node while spec.suspend is true"
	case idle && !d.inWindow:
		return rollout.WaitingForWindow, "The next window opens at " + d.windowChange.Format(time.RFC3339)
	case idle:
		return rollout.WaitingForNodes, "The nodes that are left cannot be started: " + api.Some(d.passedOver)
	default:
		return rollout.Rolling, describe(nodes)
	}
}

func describe(nodes []rollout.NodeStatus) string {
	var each []string
	for _, n := range nodes {
		each = append(each, fmt.Sprintf("%s (%s)", n.Name, n.Phase))
	}
	return api.Some(each)
}

// statusPatch returns nil if the status is as it should be.
func (d *decision) statusPatch(state rollout.State, message string) []functions.Change {
	status, totals := d.status, d.status.Totals()
	status.ObservedGeneration, status.Progress = d.stored.Generation, fmt.Sprintf("%d/%d", totals.Finished(), totals.Nodes)
	complete := metav1.Condition{
		Type: rollout.ConditionComplete, Status: metav1.ConditionFalse, Reason: string(state), Message: message,
		ObservedGeneration: d.stored.Generation, LastTransitionTime: metav1.NewTime(d.now),
	}
	if state == rollout.Complete {
		complete.Status = metav1.ConditionTrue
	}
	status.Conditions = slices.Clone(status.Conditions)
	meta.SetStatusCondition(&status.Conditions, complete)

	cause, _, _ := strings.Cut(message, ". ") // The cure is in a Warning too.
	change := functions.PatchStatus(rollout.Kind, d.stored, fmt.Sprintf("%s %s: %s", status.Progress, state, cause), func(r *rollout.Stored) { r.Status = status })
	if change.Empty() {
		return nil
	}
	if before := meta.FindStatusCondition(d.stored.Status.Conditions, complete.Type); before == nil || before.Reason != complete.Reason {
		change = change.Announced("StateChanged")
	}
	return []functions.Change{change}
}

// waitIn returns what the rollout waits for, or nil.
//
// While a node is out of service, a wake watches: the drain may evict the sources' own pods, and their events would be
// lost. Otherwise there is at most a deadline, and the function can sleep.
func (d *decision) waitIn(state rollout.State) *functions.Wait {
	if state == rollout.Complete {
		return nil
	}
	if !d.ending() {
		d.lookAgainAt(d.windowChange)
	}
	switch {
	case d.count(func(n rollout.NodeStatus) bool { return n.Phase != rollout.Queued && n.Phase != rollout.Failed }) > 0:
		d.wait.For, d.wait.Watch = "its nodes", append(d.wait.Watch, d.own(api.Requests), d.own(functions.Jobs))
	case state == rollout.Rolling:
		d.wait.For = "a slot"
	case state == rollout.WaitingForWindow:
		d.wait.For = "its next window"
	case state == rollout.WaitingForNodes:
		d.wait.For = "nodes that can be started"
	default:
		return nil
	}
	return &d.wait
}
