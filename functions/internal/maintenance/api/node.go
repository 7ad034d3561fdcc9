package api

import (
	"context"
	"iter"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// CordonedFor is a label on a Node that node-maintenance has cordoned. Its value is the request's UID.
const CordonedFor = "clusterfn.dev/cordoned-for"

// NodeRows lists Nodes as the Table rows of kubectl get nodes, which are about a hundredth of their size.
var NodeRows = functions.Query{Kind: functions.Nodes, Columns: "Name,Status"}

// NodeHealth has the fields of a Node that say whether it is available.
type NodeHealth struct {
	Metadata struct {
		Name string `json:"name"`
	} `json:"metadata"`
	Spec struct {
		Unschedulable bool `json:"unschedulable"`
	} `json:"spec"`
	Status NodeStatus `json:"status"`
}

// NodeStatus has a Node's conditions.
type NodeStatus struct {
	Conditions []nodeCondition `json:"conditions"`
}

type nodeCondition struct {
	Type   corev1.NodeConditionType `json:"type"`
	Status corev1.ConditionStatus   `json:"status"`
}

// NodeHealths lists the Nodes that match a label selector, as rows.
func NodeHealths(ctx context.Context, view functions.View, selector string) iter.Seq2[*NodeHealth, error] {
	query := NodeRows
	query.Labels = selector
	return functions.Rows(ctx, view, query, HealthFromRow)
}

// HealthFromRow reads a status such as "NotReady,SchedulingDisabled". "Unknown" stands for a node that has no Ready
// condition; one whose condition is Unknown is printed as NotReady.
func HealthFromRow(cells []string) (*NodeHealth, error) {
	status := strings.Split(cells[1], ",")
	n := &NodeHealth{}
	n.Metadata.Name = cells[0]
	n.Spec.Unschedulable = slices.Contains(status, "SchedulingDisabled")
	if slices.Contains(status, "NotReady") {
		n.Status.Conditions = []nodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionFalse}}
	}
	return n, nil
}

// NotReady reports whether the node has a Ready condition that is not True.
func (s NodeStatus) NotReady() bool {
	return slices.ContainsFunc(s.Conditions, func(c nodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status != corev1.ConditionTrue
	})
}

// Unavailable reports whether the node is cordoned or not Ready.
func (n *NodeHealth) Unavailable() bool { return n.Spec.Unschedulable || n.Status.NotReady() }
