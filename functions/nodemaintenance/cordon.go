package nodemaintenance

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

const (
	// lastReleased is an annotation on a Node or a MachineConfigPool: the UID of the last request that released
	// it. Writing it changes the object's resourceVersion even if there is nothing to undo, so a cordon or pause
	// that a slower replica decided before the release fails with a conflict.
	lastReleased = "clusterfn.dev/last-released"
)

type node struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Unschedulable bool `json:"unschedulable,omitempty"`
	} `json:"spec"`
}

// ownsCordon reports whether the request has recorded that its node was schedulable before, so that the
// release should uncordon it.
func ownsCordon(r *api.NodeMaintenance) bool { return r.Annotations[api.WasUnschedulable] == "false" }

// secure cordons the node, and keeps autoscalers off it. It returns nil once that is done.
func (j job) secure(n *node) []functions.Change { return append(j.cordon(n), j.blockScaleDown(n)...) }

// cordon records on the request whether the node was already cordoned by someone else, and then cordons it. It
// returns nil once both are done.
func (j job) cordon(n *node) (changes []functions.Change) {
	r := j.request
	if !r.Cordons() {
		return nil
	}
	if !n.Spec.Unschedulable {
		changes = j.restartDrain()
	}
	staysReady := n.Spec.Unschedulable && r.Phase() == api.Ready
	// Only one request holds a node at a time, so a cordon with our label is either this request's, or an
	// orphan that it adopts.
	foreign := n.Spec.Unschedulable && n.Labels[api.CordonedFor] == "" && !ownsCordon(r)
	if was := strconv.FormatBool(foreign); r.Annotations[api.WasUnschedulable] != was && !staysReady {
		summary := "record that the node is to be uncordoned afterwards"
		if foreign {
			summary = "record that the node was cordoned already, and is to stay so"
		}
		changes = append(changes, annotate(r, api.WasUnschedulable, was, summary))
	}
	if !foreign && (!n.Spec.Unschedulable || n.Labels[api.CordonedFor] != string(r.UID)) {
		changes = append(changes, functions.Patch(functions.Nodes, n, "cordon for "+refOf(r).String(), func(n *node) {
			n.Spec.Unschedulable = true
			metav1.SetMetaDataLabel(&n.ObjectMeta, api.CordonedFor, string(r.UID))
		}).Audited("Cordoned", "Cordoned for %s", signature(r)))
	}
	return changes
}

// restartDrain is for a node that is found schedulable. It takes Ready back and clears the record of the
// drain, since new pods may have been scheduled there.
func (j job) restartDrain() (changes []functions.Change) {
	r := j.request
	if r.Phase() == api.Ready {
		changes = reportOn(r, api.Cordon, "The node was uncordoned during its maintenance").changes(r, j.now)
	}
	return append(changes, functions.Patch(api.Requests, r, "start the drain afresh", func(r *api.NodeMaintenance) {
		for _, annotation := range []string{api.Evictions, api.DrainedFor, api.ReadyTime} {
			delete(r.Annotations, annotation)
		}
	}))
}

// uncordon lifts the cordon if it is this request's, and in any case writes lastReleased. It goes by the label
// and annotations, and not by spec.cordon, which may have been edited since.
func uncordon(r *api.NodeMaintenance, n *node) functions.Change {
	mark, uid := n.Labels[api.CordonedFor], string(r.UID)
	// A cordon that NVIDIA's operator made has no label. lastReleased keeps a repeated release from lifting a
	// cordon that someone else has added since.
	ours := mark == uid || mark == "" && ownsCordon(r) && n.Annotations[lastReleased] != uid
	note := func(n *node) {
		metav1.SetMetaDataAnnotation(&n.ObjectMeta, lastReleased, uid)
		n.allowScaleDown()
	}
	if !ours {
		return functions.Patch(functions.Nodes, n, "note the release of "+refOf(r).String(), note)
	}
	return functions.Patch(functions.Nodes, n, "uncordon after "+refOf(r).String(), func(n *node) {
		note(n)
		n.liftCordon()
	}).Audited("Uncordoned", "Uncordoned after %s", signature(r))
}

// signature names a request and its requestor in the Events that its work leaves on other objects.
func signature(r *api.NodeMaintenance) string {
	return fmt.Sprintf("%s, requested by %s", refOf(r), r.Spec.RequestorID)
}

func (n *node) liftCordon() {
	n.Spec.Unschedulable = false
	delete(n.Labels, api.CordonedFor)
}

// ownsLabelledCordon reports whether the node's labelled cordon belongs to this request, which still needs it
// or has not yet lifted it.
func ownsLabelledCordon(r *api.NodeMaintenance, n *node) bool {
	return r.Spec.NodeName == n.Name && (r.HoldsSlot() || r.Is(api.ConditionReady)) && (string(r.UID) == n.Labels[api.CordonedFor] || ownsCordon(r))
}

// decideOrphan undoes the cordon, and the block on autoscalers, of a request that was deleted without a release.
func (s settings) decideOrphan(ctx context.Context, view functions.View, _ functions.Ref) (functions.Plan, error) {
	n, err := functions.Subject[node](ctx, view)
	if err != nil || n == nil || n.Labels[api.CordonedFor] == "" && n.Annotations[scaleDownBlocked] == "" {
		return functions.Skip("not cordoned by this function", ""), err
	}
	requests, err := functions.List[api.NodeMaintenance](ctx, view, where(api.Requests, "spec.nodeName", n.Name))
	if err != nil {
		return functions.Plan{}, err
	}
	plan := functions.Skip("its request still needs the cordon", "")
	if !slices.ContainsFunc(requests, (*api.NodeMaintenance).HoldsSlot) && n.Annotations[scaleDownBlocked] != "" {
		plan = functions.Do(functions.Patch(functions.Nodes, n, "let autoscalers remove the node again, as no request has it", (*node).allowScaleDown))
	}
	if n.Labels[api.CordonedFor] != "" && !slices.ContainsFunc(requests, func(r *api.NodeMaintenance) bool { return ownsLabelledCordon(r, n) }) {
		lift := functions.Patch(functions.Nodes, n, "lift a cordon whose request has gone", (*node).liftCordon).
			Reporting(functions.Note("OrphanCordon", "The request %s went without a release, so its cordon is lifted", n.Labels[api.CordonedFor]))
		plan = functions.Plan{Changes: append(plan.Changes, lift), Then: []functions.Ref{s.queueKey()}}
	}
	return plan, nil
}
