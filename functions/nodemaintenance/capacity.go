package nodemaintenance

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// capacity tracks how many more nodes the limits allow, as requests are assigned their nodes one by one.
type capacity struct {
	limits
	maxBusy, maxDown int
	// busy nodes have an admitted request. wasDown nodes were cordoned or NotReady when listed. down is the
	// union of the two, which maxUnavailable limits.
	busy, down, wasDown map[string]bool
	// zones is nil until a request passes the other limits.
	zones *zoneUsage
	// nodes are those that have been read, and nil if they do not exist.
	nodes map[string]*metav1.PartialObjectMetadata
	// allNodes is nil until too many have been read.
	allNodes map[string]bool
	// controlPlane is nil until then too, or until a request is for one of its nodes.
	controlPlane api.ControlPlane
}

// optimisticCapacity is an upper bound on the capacity, from the requests alone. Without a list of Nodes, it
// assumes that all others are available, and treats a percentage as no limit.
func (l limits) optimisticCapacity(requests []*api.NodeMaintenance) *capacity {
	m := &capacity{limits: l, maxBusy: math.MaxInt, maxDown: math.MaxInt, busy: map[string]bool{}, down: map[string]bool{}, wasDown: map[string]bool{}}
	m.nodes = map[string]*metav1.PartialObjectMetadata{}
	if !l.parallelIsPercent() {
		m.maxBusy = l.parallel.IntValue()
	}
	if l.limitsUnavailable() && l.unavailable.Type == intstr.Int {
		m.maxDown = l.unavailable.IntValue()
	}
	for _, r := range requests {
		if r.HoldsSlot() {
			m.take(r.Spec.NodeName)
		}
	}
	return m
}

// measure returns the exact capacity, and lists Nodes if the limits need that. The requests must have been
// listed first. In the other order, a node could look unavailable, and so free to admit under maxUnavailable,
// because of the cordon of a request that has since been released.
func (l limits) measure(ctx context.Context, view functions.View, requests []*api.NodeMaintenance) (*capacity, error) {
	m := l.optimisticCapacity(requests)
	if l.paused() || len(m.busy) >= m.maxBusy || !l.limitsUnavailable() && !l.parallelIsPercent() {
		return m, nil // Nothing about the Nodes could change the answer.
	}
	count := 0
	for n, err := range api.NodeHealths(ctx, view, "") {
		if err != nil {
			return nil, err
		}
		count++
		if n.Unavailable() {
			m.down[n.Metadata.Name], m.wasDown[n.Metadata.Name] = true, true
		}
	}
	m.maxBusy = scaled(l.parallel, count, true)
	if l.limitsUnavailable() {
		m.maxDown = scaled(l.unavailable, count, false)
	}
	return m, nil
}

func (m *capacity) take(node string) { m.busy[node], m.down[node] = true, true }

// obstacle returns why a request for the node cannot be admitted, or "". The text has no count or queue
// position, so that statuses need no rewrite as the queue moves. liftedByNodes is true if another node
// becoming available could remove the obstacle.
func (m *capacity) obstacle(node string) (what string, liftedByNodes bool) {
	switch {
	case m.busy[node]:
		return "another request has the node", false
	case m.paused():
		return m.unavailableFull() + ", which pauses admission", false
	case len(m.busy) >= m.maxBusy:
		return m.parallelFull(), false
	case !m.down[node] && len(m.down) >= m.maxDown:
		return m.unavailableFull(), true
	default:
		return "", false
	}
}

// anyObstacle is obstacle with the limits on zones and on the control plane. Those come last, since they have to read Nodes.
func (m *capacity) anyObstacle(ctx context.Context, view functions.View, node string) (what string, liftedByNodes bool, err error) {
	what, liftedByNodes = m.obstacle(node)
	if what != "" {
		return what, liftedByNodes, nil
	}
	if m.zones == nil {
		m.zones, err = m.perZone.usage(ctx, view, slices.Sorted(maps.Keys(m.busy)))
		if err != nil {
			return "", false, err
		}
	}
	what, err = m.zones.obstacle(ctx, node)
	if what != "" || err != nil {
		return what, false, err
	}
	return m.quorumObstacle(ctx, view, node)
}

func (l limits) parallelFull() string    { return fmt.Sprint("maxParallelOperations is ", &l.parallel) }
func (l limits) unavailableFull() string { return fmt.Sprint("maxUnavailable is ", &l.unavailable) }

// fill assigns capacity in queue order, first to the SlotClaimed requests and then to the others. A request
// that does not fit does not block those behind it.
func (m *capacity) fill(ctx context.Context, view functions.View, waiting []*api.NodeMaintenance) (fitting, left, nodeless []*api.NodeMaintenance, _ error) {
	claimants := slices.DeleteFunc(slices.Clone(waiting), func(r *api.NodeMaintenance) bool { return !slotClaimed(r) })
	for _, r := range slices.Concat(claimants, slices.DeleteFunc(slices.Clone(waiting), slotClaimed)) {
		if obstacle, _, err := m.anyObstacle(ctx, view, r.Spec.NodeName); err != nil {
			return nil, nil, nil, err
		} else if obstacle != "" {
			left = append(left, r)
			continue
		}
		if !slotClaimed(r) {
			if exists, err := m.exists(ctx, view, r.Spec.NodeName); err != nil {
				return nil, nil, nil, err
			} else if !exists {
				nodeless = append(nodeless, r)
				continue
			}
		}
		m.take(r.Spec.NodeName)
		m.zones.take(r.Spec.NodeName)
		fitting = append(fitting, r)
	}
	return fitting, left, nodeless, nil
}

// nodeChanged is a watch filter that ignores Node updates, such as heartbeats, which do not change
// availability. A node that has a slot counts as unavailable, whatever its cordon does.
func (m *capacity) nodeChanged(hint functions.Hint) bool {
	n, _ := functions.Decode[api.NodeHealth](hint.Object)
	if hint.Action != functions.Updated || n == nil {
		return true
	}
	if member := m.controlPlane[hint.Ref.Name]; member != nil && member.Status.NotReady() != n.Status.NotReady() {
		return true
	}
	return m.limitsUnavailable() && !m.busy[hint.Ref.Name] && n.Unavailable() != m.wasDown[hint.Ref.Name]
}
