package noderollout

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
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

// statusPatch returns nil if the status is as it should be.
func (d *decision) statusPatch(now summary) []functions.Change {
	status := d.status
	totals := status.Totals()
	status.ObservedGeneration = d.stored.Generation
	status.Progress = fmt.Sprintf("%d/%d", totals.Finished(), totals.Nodes)
	status.Conditions = d.conditions(now)
	if now.state == rollout.Complete && (!d.wasComplete() || status.RoundStart.IsZero()) {
		status.RoundStart = metav1.NewTime(d.now)
	}

	if equality.Semantic.DeepEqual(status, d.stored.Status) { // This costs a fraction of an empty patch.
		return nil
	}
	cause, _, _ := strings.Cut(now.message, ". ") // The cure is in a Warning too.
	change := functions.PatchStatus(rollout.Kind, d.stored, fmt.Sprintf("%s %s: %s", status.Progress, now.state, cause), func(r *rollout.Stored) { r.Status = status })
	if change.Empty() {
		return nil
	}
	if before := meta.FindStatusCondition(d.stored.Status.Conditions, rollout.ConditionComplete); before == nil || before.Reason != string(now.state) {
		change = change.Announced("StateChanged")
	}
	return []functions.Change{change}
}

func (d *decision) conditions(now summary) []metav1.Condition {
	conditions := slices.Clone(d.status.Conditions)
	set := func(conditionType string, holds bool, reason string) {
		status := metav1.ConditionFalse
		if holds {
			status = metav1.ConditionTrue
		}
		meta.SetStatusCondition(&conditions, metav1.Condition{
			Type: conditionType, Status: status, Reason: reason, Message: now.message,
			ObservedGeneration: d.stored.Generation, LastTransitionTime: metav1.NewTime(d.now),
		})
	}
	set(rollout.ConditionComplete, now.state == rollout.Complete, string(now.state))
	if now.state == rollout.Blocked {
		set(rollout.ConditionBlocked, true, now.cause)
	} else {
		meta.RemoveStatusCondition(&conditions, rollout.ConditionBlocked)
	}
	return conditions
}

var awaited = map[rollout.State]string{
	rollout.Rolling:           "a slot",
	rollout.Soaking:           "its wave to soak",
	rollout.WaitingForWindow:  "its next window",
	rollout.WaitingForNodes:   "nodes that can be started",
	rollout.WaitingForRollout: "another rollout",
	rollout.Blocked:           "what blocks it to pass",
}

// waitIn returns what the rollout waits for, or nil.
//
// While a node is in work, a wait watches: the drain may evict the sources' own pods, and their events would be
// lost. Otherwise there is at most a deadline, and the function can sleep.
func (d *decision) waitIn(state rollout.State) *functions.Wait {
	if state == rollout.Complete {
		return nil
	}
	if !d.ending() {
		d.lookAgainAt(d.windowChange)
	}
	d.wait.For = awaited[state]
	switch {
	case len(d.wait.Watch) > 0 || d.count(func(n rollout.NodeStatus) bool { return !n.Phase.Dormant() }) > 0:
		d.wait.For = "its nodes"
		d.wait.Watch = append(d.wait.Watch, d.own(api.Requests), d.own(functions.Jobs), d.own(functions.Pods))
	case state == rollout.Rolling && d.look.doubt != "":
		d.wait.For = "the nodes that are done to be healthy"
	case d.wait.For == "":
		return nil
	}
	return &d.wait
}
