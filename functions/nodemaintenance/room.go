package nodemaintenance

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
)

// nodeRows are what kubectl get nodes shows: about a hundredth of the Nodes' size.
var nodeRows = functions.Query{Kind: nodes, Columns: "Name,Status"}

// nodeHealth is the little that is kept of each node in a list.
type nodeHealth struct {
	Metadata struct {
		Name string `json:"name"`
	} `json:"metadata"`
	Spec struct {
		Unschedulable bool `json:"unschedulable"`
	} `json:"spec"`
	Status nodeStatus `json:"status"`
}

// healthFromRow reads a status such as "NotReady,SchedulingDisabled". "Unknown" stands for a node
// that has no Ready condition; one whose condition is Unknown is printed as NotReady.
func healthFromRow(cells []string) (*nodeHealth, error) {
	n, status := &nodeHealth{}, strings.Split(cells[1], ",")
	n.Metadata.Name, n.Spec.Unschedulable = cells[0], slices.Contains(status, "SchedulingDisabled")
	if slices.Contains(status, "NotReady") {
		n.Status.Conditions = []nodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionFalse}}
	}
	return n, nil
}

type nodeStatus struct {
	Conditions []nodeCondition `json:"conditions"`
}

type nodeCondition struct {
	Type   corev1.NodeConditionType `json:"type"`
	Status corev1.ConditionStatus   `json:"status"`
}

func (s nodeStatus) notReady() bool {
	return slices.ContainsFunc(s.Conditions, func(c nodeCondition) bool { return c.Type == corev1.NodeReady && c.Status != corev1.ConditionTrue })
}

func (n *nodeHealth) down() bool { return n.Spec.Unschedulable || n.Status.notReady() }

// room is what the limits leave, as requests take their nodes one by one.
type room struct {
	limits
	maxBusy, maxDown int
	// busy nodes have a request at work. down ones are unavailable, whether for that or, like wasDown, as listed.
	busy, down, wasDown map[string]bool
}

// roomBeside is the most room that the requests can leave: it knows of no node that is down for
// another cause, and takes a percentage as no limit.
func (l limits) roomBeside(requests []*api.NodeMaintenance) *room {
	m := &room{limits: l, maxBusy: math.MaxInt, maxDown: math.MaxInt, busy: map[string]bool{}, down: map[string]bool{}, wasDown: map[string]bool{}}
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

// measure must follow the list of requests. The other way round, a node could look unavailable,
// and so free to take, by the cordon of a request that has since gone.
func (l limits) measure(ctx context.Context, view functions.View, requests []*api.NodeMaintenance) (*room, error) {
	m := l.roomBeside(requests)
	if l.paused() || len(m.busy) >= m.maxBusy || !l.limitsUnavailable() && !l.parallelIsPercent() {
		return m, nil // Nothing about the Nodes could change the answer.
	}
	count := 0
	for n, err := range functions.Rows(ctx, view, nodeRows, healthFromRow) {
		if err != nil {
			return nil, err
		}
		count++
		if n.down() {
			m.down[n.Metadata.Name], m.wasDown[n.Metadata.Name] = true, true
		}
	}
	if m.maxBusy = scaled(l.parallel, count, true); l.limitsUnavailable() {
		m.maxDown = scaled(l.unavailable, count, false)
	}
	return m, nil
}

func (m *room) take(node string) { m.busy[node], m.down[node] = true, true }

// obstacle names what keeps a node from being taken, or is empty. It gives no count and no
// place, so that it stays true while the queue moves.
func (m *room) obstacle(node string) (what string, liftedByNodes bool) {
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

func (l limits) parallelFull() string    { return fmt.Sprint("maxParallelOperations is ", &l.parallel) }
func (l limits) unavailableFull() string { return fmt.Sprint("maxUnavailable is ", &l.unavailable) }

// fill gives the room to the claims in order, and then to the others. One that does not fit holds up none behind it.
func (m *room) fill(ctx context.Context, view functions.View, waiting []*api.NodeMaintenance) (fitting, left, nodeless []*api.NodeMaintenance, _ error) {
	claims := slices.DeleteFunc(slices.Clone(waiting), func(r *api.NodeMaintenance) bool { return !claimed(r) })
	for _, r := range slices.Concat(claims, slices.DeleteFunc(slices.Clone(waiting), claimed)) {
		if obstacle, _ := m.obstacle(r.Spec.NodeName); obstacle != "" {
			left = append(left, r)
			continue
		}
		if !claimed(r) {
			if n, err := view.Get(ctx, nodes.Ref("", r.Spec.NodeName)); err != nil {
				return nil, nil, nil, err
			} else if n == nil {
				nodeless = append(nodeless, r)
				continue
			}
		}
		m.take(r.Spec.NodeName)
		fitting = append(fitting, r)
	}
	return fitting, left, nodeless, nil
}

// nodeChanged passes over heartbeats.
func (m *room) nodeChanged(hint functions.Hint) bool {
	n, _ := functions.Decode[nodeHealth](hint.Object)
	return hint.Action != functions.Updated || n == nil || n.down() != m.wasDown[hint.Ref.Name]
}
