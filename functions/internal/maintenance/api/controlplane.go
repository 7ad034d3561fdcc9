package api

import (
	"context"
	"maps"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
)

// controlPlaneRoles are the labels of a node that has an API server or a member of etcd. k3s and RKE2 can have those
// on different nodes, and older clusters say master.
var controlPlaneRoles = []string{"node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/etcd", "node-role.kubernetes.io/master"}

// InControlPlane reports whether a Node with these labels is a control-plane node.
func InControlPlane(nodeLabels map[string]string) bool {
	return slices.ContainsFunc(controlPlaneRoles, func(role string) bool {
		_, has := nodeLabels[role]
		return has
	})
}

// ControlPlane holds the control-plane nodes by name.
type ControlPlane map[string]*NodeHealth

// ReadControlPlane makes a list for each role, since a label selector has no "or".
func ReadControlPlane(ctx context.Context, view functions.View) (ControlPlane, error) {
	members := ControlPlane{}
	for _, role := range controlPlaneRoles {
		for n, err := range NodeHealths(ctx, view, role) {
			if err != nil {
				return nil, err
			}
			members[n.Metadata.Name] = n
		}
	}
	return members, nil
}

// Up reports whether the node is a member that is not down. Only the loss of such a one can cost the quorum. A cordon
// does not count, since some clusters keep their control plane cordoned.
func (c ControlPlane) Up(node string) bool { return c[node] != nil && !c[node].Status.NotReady() }

// Down names the members that are not Ready.
func (c ControlPlane) Down() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c)), c.Up)
}
