package nodemaintenance

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// wave orders evictions: workloads first, then Knative's pods, then those in the function's own namespace. The
// last two are essential pods. Without them no event is delivered, so no node would be uncordoned.
type wave int

const (
	workloads wave = iota
	knativePods
	ownPods
)

func (s settings) wave(p *pod) wave {
	switch {
	case p.finished():
		return workloads
	case p.Namespace == s.ownNamespace:
		return ownPods
	case slices.Contains(s.KnativeNamespaces, p.Namespace):
		return knativePods
	default:
		return workloads
	}
}

// unmovablePods returns the essential pods among selected that no other node could run. It stops listing Nodes
// once each pod has a candidate, which is usually on the first page.
func (j job) unmovablePods(ctx context.Context, selected []*pod) ([]*pod, error) {
	unmovable := slices.DeleteFunc(selected, func(p *pod) bool { return j.wave(p) == workloads || p.terminating() })
	if len(unmovable) == 0 {
		return nil, nil
	}
	requests, err := listQueue(ctx, j.view)
	if err != nil {
		return nil, err
	}
	aboutToBeCordoned := map[string]bool{}
	for _, r := range requests {
		if r.HoldsSlot() || slotClaimed(r) {
			aboutToBeCordoned[r.Spec.NodeName] = true
		}
	}
	for object, err := range j.view.List(ctx, functions.Query{Kind: functions.Nodes}) {
		if err != nil {
			return nil, err
		}
		n, err := functions.Decode[candidateNode](object)
		if err != nil {
			return nil, err
		}
		if aboutToBeCordoned[n.Metadata.Name] || n.Spec.Unschedulable || n.Status.NotReady() {
			continue
		}
		if unmovable = slices.DeleteFunc(unmovable, n.couldRun); len(unmovable) == 0 {
			break
		}
	}
	return unmovable, nil
}

// candidateNode has the fields of a Node that decide whether a pod can be scheduled there.
type candidateNode struct {
	Metadata struct {
		Name   string     `json:"name"`
		Labels labels.Set `json:"labels"`
	} `json:"metadata"`
	Spec struct {
		Unschedulable bool           `json:"unschedulable"`
		Taints        []corev1.Taint `json:"taints"`
	} `json:"spec"`
	Status api.NodeStatus `json:"status"`
}

// couldRun reports whether the scheduler's rules for taints, the node selector and required node
// affinity allow the pod on this node. It does not check that the node has the resources.
func (n *candidateNode) couldRun(p *pod) bool {
	for _, taint := range n.Spec.Taints {
		if taint.Effect != corev1.TaintEffectPreferNoSchedule && !p.tolerates(taint) {
			return false
		}
	}
	required := nodeaffinity.NewRequiredNodeAffinity(p.Spec.NodeSelector, &corev1.Affinity{NodeAffinity: p.Spec.Affinity.NodeAffinity})
	// As in the scheduler, a term that cannot be parsed matches no node.
	matches, _ := required.Match(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: n.Metadata.Name, Labels: n.Metadata.Labels}})
	return matches
}
