package nodemaintenance

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// readNode reads each Node at most once in a decision. It returns nil for one that does not exist.
func (m *capacity) readNode(ctx context.Context, view functions.View, name string) (*metav1.PartialObjectMetadata, error) {
	if n, known := m.nodes[name]; known {
		return n, nil
	}
	n, err := functions.Get[metav1.PartialObjectMetadata](ctx, view, functions.Nodes.Ref("", name))
	m.nodes[name] = n
	return n, err
}

// exists reports whether there is such a Node.
func (m *capacity) exists(ctx context.Context, view functions.View, name string) (bool, error) {
	if len(m.nodes) < maxSingleReads {
		n, err := m.readNode(ctx, view, name)
		return n != nil, err
	}
	if m.allNodes == nil {
		m.allNodes = map[string]bool{}
		for n, err := range api.NodeHealths(ctx, view, "") {
			if err != nil {
				return false, err
			}
			m.allNodes[n.Metadata.Name] = true
		}
	}
	return m.allNodes[name], nil
}

// quorumObstacle returns why the control plane cannot spare the node, or "". liftedByNodes is as for obstacle.
func (m *capacity) quorumObstacle(ctx context.Context, view functions.View, node string) (what string, liftedByNodes bool, _ error) {
	if !m.keepQuorum {
		return "", false, nil
	}
	if m.controlPlane == nil && len(m.nodes) < maxSingleReads {
		if n, err := m.readNode(ctx, view, node); n == nil || !api.InControlPlane(n.Labels) {
			return "", false, err
		}
	}
	if m.controlPlane == nil {
		var err error
		m.controlPlane, err = api.ReadControlPlane(ctx, view)
		if err != nil {
			return "", false, err
		}
	}
	if !m.controlPlane.Up(node) {
		return "", false, nil
	}
	if down := m.controlPlane.Down(); len(down) > 0 {
		return fmt.Sprintf("the control plane needs this node while %s is not Ready", api.Some(down)), true, nil
	}
	for member := range m.controlPlane {
		if m.busy[member] {
			return "another control-plane node is in maintenance", false, nil
		}
	}
	return "", false, nil
}
