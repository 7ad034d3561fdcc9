package nodemaintenance

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/clusterfn/clusterfn/functions"
)

// wave orders evictions. The pods after the workloads are lifelines: without them no event
// arrives, and no node is released.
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

// wouldStrand returns the lifelines among the pods that no other node could run. It reads Nodes
// only until each has found one, which is mostly on the first page.
func (j job) wouldStrand(ctx context.Context, toEvict []*pod) ([]*pod, error) {
	stranded := slices.DeleteFunc(toEvict, func(p *pod) bool { return j.wave(p) == workloads || p.leaving() })
	if len(stranded) == 0 {
		return nil, nil
	}
	requests, err := listQueue(ctx, j.view)
	if err != nil {
		return nil, err
	}
	aboutToBeCordoned := map[string]bool{}
	for _, r := range requests {
		if r.HoldsSlot() || claimed(r) {
			aboutToBeCordoned[r.Spec.NodeName] = true
		}
	}
	for object, err := range j.view.List(ctx, functions.Query{Kind: nodes}) {
		if err != nil {
			return nil, err
		}
		n, err := functions.Decode[refuge](object)
		if err != nil {
			return nil, err
		}
		if aboutToBeCordoned[n.Metadata.Name] || n.Spec.Unschedulable || n.Status.notReady() {
			continue
		}
		if stranded = slices.DeleteFunc(stranded, n.couldRun); len(stranded) == 0 {
			break
		}
	}
	return stranded, nil
}

// refuge is a node as far as the placing of pods goes.
type refuge struct {
	Metadata struct {
		Name   string     `json:"name"`
		Labels labels.Set `json:"labels"`
	} `json:"metadata"`
	Spec struct {
		Unschedulable bool           `json:"unschedulable"`
		Taints        []corev1.Taint `json:"taints"`
	} `json:"spec"`
	Status nodeStatus `json:"status"`
}

// couldRun reports whether the scheduler's rules for taints, the node selector and required node
// affinity allow the pod on this node. It does not check that the node has the resources.
func (n *refuge) couldRun(p *pod) bool {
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
