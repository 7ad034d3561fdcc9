package nodemaintenance

import (
	"context"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
)

const (
	// cordonedFor labels a Node that we have cordoned with the request's UID.
	cordonedFor = "clusterfn.dev/cordoned-for"
	// lastReleased annotates a Node or a pool with the UID of the last request to let go of it.
	// It makes every release a change, which fails the guard of a cordon or a pause still on its way.
	lastReleased = "clusterfn.dev/last-released"
)

type node struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Unschedulable bool `json:"unschedulable,omitempty"`
	} `json:"spec"`
}

// ownsCordon reports whether the request has recorded that a cordon on its node is its own.
func ownsCordon(r *api.NodeMaintenance) bool { return r.Annotations[api.WasUnschedulable] == "false" }

// cordon records whose the cordon is, and then makes it. It returns nil once both are done.
func (j job) cordon(n *node) (changes []functions.Change) {
	r := j.request
	if !r.Cordons() {
		return nil
	}
	if !n.Spec.Unschedulable {
		changes = j.startAfresh()
	}
	staysReady := n.Spec.Unschedulable && r.Phase() == api.Ready
	// Only one request has a node at a time, so a labelled cordon is this one's or an orphan to adopt.
	foreign := n.Spec.Unschedulable && n.Labels[cordonedFor] == "" && !ownsCordon(r)
	if was := strconv.FormatBool(foreign); r.Annotations[api.WasUnschedulable] != was && !staysReady {
		summary := "record that the node is to be uncordoned afterwards"
		if foreign {
			summary = "record that the node was cordoned already, and is to stay so"
		}
		changes = append(changes, annotate(r, api.WasUnschedulable, was, summary))
	}
	if !foreign && (!n.Spec.Unschedulable || n.Labels[cordonedFor] != string(r.UID)) {
		changes = append(changes, functions.Patch(nodes, n, "cordon for "+refOf(r).String(), func(n *node) {
			n.Spec.Unschedulable = true
			metav1.SetMetaDataLabel(&n.ObjectMeta, cordonedFor, string(r.UID))
		}))
	}
	return changes
}

// startAfresh withdraws Ready from a node that has no cordon, and forgets its drain: any pod may have come since.
func (j job) startAfresh() (changes []functions.Change) {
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

// uncordon goes by the record, not by the spec, which may have been edited since the cordon.
func uncordon(r *api.NodeMaintenance, n *node) functions.Change {
	mark, uid := n.Labels[cordonedFor], string(r.UID)
	// NVIDIA's operator leaves its cordons without a label.
	ours := mark == uid || mark == "" && ownsCordon(r) && n.Annotations[lastReleased] != uid
	summary := "note the release of "
	if ours {
		summary = "uncordon after "
	}
	return functions.Patch(nodes, n, summary+refOf(r).String(), func(n *node) {
		metav1.SetMetaDataAnnotation(&n.ObjectMeta, lastReleased, uid)
		if ours {
			n.liftCordon()
		}
	})
}

func (n *node) liftCordon() {
	n.Spec.Unschedulable = false
	delete(n.Labels, cordonedFor)
}

// answersFor reports whether the request relies on the node's labelled cordon, or has yet to lift it.
func answersFor(r *api.NodeMaintenance, n *node) bool {
	return r.Spec.NodeName == n.Name && (r.HoldsSlot() || r.Is(api.ConditionReady)) && (string(r.UID) == n.Labels[cordonedFor] || ownsCordon(r))
}

// decideOrphan lifts a cordon of ours whose request went without a release.
func (s settings) decideOrphan(ctx context.Context, view functions.View, _ functions.Ref) (functions.Plan, error) {
	n, err := functions.Subject[node](ctx, view)
	if err != nil || n == nil || n.Labels[cordonedFor] == "" {
		return functions.Plan{}, err
	}
	requests, err := functions.List[api.NodeMaintenance](ctx, view, where(api.Requests, "spec.nodeName", n.Name))
	if err != nil || slices.ContainsFunc(requests, func(r *api.NodeMaintenance) bool { return answersFor(r, n) }) {
		return functions.Plan{}, err
	}
	lift := functions.Patch(nodes, n, "lift a cordon whose request has gone", (*node).liftCordon).
		Reporting(functions.Note("OrphanCordon", "The request %s went without a release, so its cordon is lifted", n.Labels[cordonedFor]))
	return functions.Plan{Changes: []functions.Change{lift}, Then: []functions.Ref{s.queueKey()}}, nil
}
