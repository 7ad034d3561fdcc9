package rollout

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// Node has the fields of a Node that a rollout reads.
type Node struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Unschedulable bool           `json:"unschedulable"`
		Taints        []corev1.Taint `json:"taints"`
	} `json:"spec"`
	Status struct {
		Conditions []Condition `json:"conditions"`
		NodeInfo   struct {
			BootID string `json:"bootID"`
		} `json:"nodeInfo"`
	} `json:"status"`
}

// Condition is one of a Node or of a pod.
type Condition struct {
	Type   string                 `json:"type"`
	Status corev1.ConditionStatus `json:"status"`
	Since  metav1.Time            `json:"lastTransitionTime"`
}

// ReadyCondition returns the zero Condition if there is none of the type Ready.
func ReadyCondition(conditions []Condition) Condition {
	if i := slices.IndexFunc(conditions, func(c Condition) bool { return c.Type == string(corev1.NodeReady) }); i >= 0 {
		return conditions[i]
	}
	return Condition{}
}

// Ready reports whether the node exists, and its kubelet says that it is Ready.
func (n *Node) Ready() bool {
	return n != nil && ReadyCondition(n.Status.Conditions).Status == corev1.ConditionTrue
}

// Leaving reports whether cluster-autoscaler or Karpenter has begun to remove the node.
func (n *Node) Leaving() bool {
	return n.DeletionTimestamp != nil || slices.ContainsFunc(n.Spec.Taints, func(taint corev1.Taint) bool {
		return taint.Key == "ToBeDeletedByClusterAutoscaler" || taint.Key == "karpenter.sh/disrupted"
	})
}

// Fleet is a count of all of a rollout's nodes.
type Fleet struct {
	Zones []Zone
	// ControlPlane names the control-plane nodes that are not finished, in order.
	ControlPlane []string
	// Due counts the marked nodes that are to be prepared again.
	Due int
	// left are the nodes that have yet to be started, in order.
	left []candidate
}

type candidate struct {
	name                string
	zone                Zone
	controlPlane, ready bool
}

func (c candidate) group() string {
	if c.controlPlane {
		return "control plane"
	}
	return c.zone.String()
}

func compareCandidates(a, b candidate) int {
	switch {
	case a.controlPlane == b.controlPlane:
		return CompareZones(a.zone, b.zone)
	case a.controlPlane:
		return -1
	default:
		return 1
	}
}

// CompareZones orders zones by name, with the nodes that have none last.
func CompareZones(a, b Zone) int {
	if a.Name == "" || b.Name == "" {
		return cmp.Compare(b.Name, a.Name)
	}
	return cmp.Compare(a.Name, b.Name)
}

// Survey reads every selected Node. One that is in progress counts as unfinished, even if it has its mark.
func (r *Rules) Survey(ctx context.Context, view functions.View, zoneLabel api.ZoneLabel, inProgress []NodeStatus) (Fleet, error) {
	var fleet Fleet
	zones := map[string]Zone{}
	for n, err := range Nodes(ctx, view, functions.Query{Kind: functions.Nodes, Labels: r.Selector.String()}) {
		if err != nil {
			return Fleet{}, err
		}
		zone := zones[zoneLabel.Of(n.Labels)]
		zone.Name = zoneLabel.Of(n.Labels)
		zone.Nodes++
		controlPlane := api.InControlPlane(n.Labels)
		switch {
		case slices.ContainsFunc(inProgress, func(s NodeStatus) bool { return s.Name == n.Name }):
			if controlPlane {
				fleet.ControlPlane = append(fleet.ControlPlane, n.Name)
			}
		case r.Wants(n):
			fleet.left = append(fleet.left, candidate{n.Name, zone, controlPlane, n.Ready()})
			if r.Mark.On(n.Labels) {
				fleet.Due++
			}
		case n.Labels[r.Mark.Key()] == r.Mark.Done():
			zone.Done++
		default:
			zone.Skipped++
		}
		zones[zone.Name] = zone
	}
	fleet.Zones = slices.SortedFunc(maps.Values(zones), CompareZones)
	slices.SortStableFunc(fleet.left, compareCandidates)
	for _, c := range fleet.left {
		if c.controlPlane {
			fleet.ControlPlane = append(fleet.ControlPlane, c.name)
		}
	}
	return fleet, nil
}

// Nodes lists Nodes a page at a time.
func Nodes(ctx context.Context, view functions.View, query functions.Query) iter.Seq2[*Node, error] {
	return functions.Rows[Node](ctx, view, query, nil) // With no Columns, these are whole objects.
}

// Left names the nodes that have yet to be started, in order.
func (f Fleet) Left() (names []string) {
	for _, c := range f.left {
		names = append(names, c.name)
	}
	return names
}

// Order has a line for the control plane and for each zone, with the names of the nodes that have yet to be started.
func (f Fleet) Order() (lines []string) {
	var names []string
	for i, c := range f.left {
		if !c.ready {
			c.name += " (once it is Ready)"
		}
		names = append(names, c.name)
		if i+1 == len(f.left) || f.left[i+1].group() != c.group() {
			lines = append(lines, fmt.Sprintf("%s: %s", c.group(), strings.Join(names, ", ")))
			names = nil
		}
	}
	return lines
}

func (z Zone) String() string {
	if z.Name == "" {
		return "no zone"
	}
	return "zone " + z.Name
}
