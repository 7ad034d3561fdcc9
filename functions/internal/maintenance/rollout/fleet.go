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
		Unschedulable bool `json:"unschedulable"`
	} `json:"spec"`
	Status struct {
		Conditions []struct {
			Type   corev1.NodeConditionType `json:"type"`
			Status corev1.ConditionStatus   `json:"status"`
		} `json:"conditions"`
		NodeInfo struct {
			BootID string `json:"bootID"`
		} `json:"nodeInfo"`
	} `json:"status"`
}

// Ready reports whether the node exists, and its kubelet says that it is Ready.
func (n *Node) Ready() bool {
	if n == nil {
		return false
	}
	for _, condition := range n.Status.Conditions {
		if condition.Type == corev1.NodeReady {
			return condition.Status == corev1.ConditionTrue
		}
	}
	return false
}

// Fleet is a count of all of a rollout's nodes.
type Fleet struct {
	Zones []Zone
	// left names, by zone, the nodes that have yet to be started.
	left map[string][]string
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
	zones, left := map[string]Zone{}, map[string][]string{}
	for n, err := range Nodes(ctx, view, functions.Query{Kind: functions.Nodes, Labels: r.Selector.String()}) {
		if err != nil {
			return Fleet{}, err
		}
		name := zoneLabel.Of(n.Labels)
		zone := zones[name]
		zone.Name, zone.Nodes = name, zone.Nodes+1
		switch mark := n.Labels[r.Mark.Key()]; {
		case slices.ContainsFunc(inProgress, func(s NodeStatus) bool { return s.Name == n.Name }):
		case mark == r.Mark.Done():
			zone.Done++
		case mark == r.Mark.Skipped():
			zone.Skipped++
		case n.Ready():
			left[name] = append(left[name], n.Name)
		default:
			left[name] = append(left[name], n.Name+" (once it is Ready)")
		}
		zones[name] = zone
	}
	return Fleet{slices.SortedFunc(maps.Values(zones), CompareZones), left}, nil
}

// Nodes lists Nodes a page at a time.
func Nodes(ctx context.Context, view functions.View, query functions.Query) iter.Seq2[*Node, error] {
	return functions.Rows[Node](ctx, view, query, nil) // With no Columns, these are whole objects.
}

// Order has a line for each zone that has nodes yet to be started, with their names in order.
func (f Fleet) Order() (lines []string) {
	for _, zone := range f.Zones {
		if names := f.left[zone.Name]; len(names) > 0 {
			lines = append(lines, fmt.Sprintf("%s: %s", zone, strings.Join(names, ", ")))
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
