package nodemaintenance

import (
	"context"
	"slices"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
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

// wouldStrand reports whether p is a lifeline that no other node could run.
func (j job) wouldStrand(p *pod, read func() ([]*refuge, error)) (bool, error) {
	if j.wave(p) == workloads || p.leaving() {
		return false, nil
	}
	if j.request.Phase() == api.Ready {
		return true, nil // A node that has come free since is no reason to take Ready back.
	}
	refuges, err := read()
	return !slices.ContainsFunc(refuges, func(n *refuge) bool { return n.couldRun(p) }), err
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

// readRefuges returns the nodes that take pods, but for those about to be cordoned.
func readRefuges(ctx context.Context, view functions.View) ([]*refuge, error) {
	requests, err := functions.List[api.NodeMaintenance](ctx, view, allRequests)
	if err != nil {
		return nil, err
	}
	busy := map[string]bool{}
	for _, r := range requests {
		if r.HoldsSlot() || claimed(r) {
			busy[r.Spec.NodeName] = true
		}
	}
	all, err := functions.List[refuge](ctx, view, allNodes)
	return slices.DeleteFunc(all, func(n *refuge) bool { return busy[n.Metadata.Name] || n.Spec.Unschedulable || n.Status.notReady() }), err
}

// couldRun goes by taints, the node selector and required node affinity. It does not add up resources.
func (n *refuge) couldRun(p *pod) bool {
	for _, taint := range n.Spec.Taints {
		tolerates := func(t corev1.Toleration) bool { return t.ToleratesTaint(logr.Discard(), &taint, true) }
		if taint.Effect != corev1.TaintEffectPreferNoSchedule && !slices.ContainsFunc(p.Spec.Tolerations, tolerates) {
			return false
		}
	}
	required := p.Spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	return p.Spec.NodeSelector.AsSelector().Matches(n.Metadata.Labels) && (required == nil || slices.ContainsFunc(required.NodeSelectorTerms, n.meets))
}

func (n *refuge) meets(term corev1.NodeSelectorTerm) bool {
	return len(term.MatchExpressions)+len(term.MatchFields) > 0 &&
		meetsAll(n.Metadata.Labels, term.MatchExpressions) && meetsAll(labels.Set{"metadata.name": n.Metadata.Name}, term.MatchFields)
}

var operators = map[corev1.NodeSelectorOperator]selection.Operator{
	corev1.NodeSelectorOpIn: selection.In, corev1.NodeSelectorOpNotIn: selection.NotIn,
	corev1.NodeSelectorOpExists: selection.Exists, corev1.NodeSelectorOpDoesNotExist: selection.DoesNotExist,
	corev1.NodeSelectorOpGt: selection.GreaterThan, corev1.NodeSelectorOpLt: selection.LessThan,
}

func meetsAll(set labels.Set, requirements []corev1.NodeSelectorRequirement) bool {
	return !slices.ContainsFunc(requirements, func(wanted corev1.NodeSelectorRequirement) bool {
		requirement, err := labels.NewRequirement(wanted.Key, operators[wanted.Operator], wanted.Values)
		return err != nil || !requirement.Matches(set)
	})
}
