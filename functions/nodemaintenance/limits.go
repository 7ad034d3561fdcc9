package nodemaintenance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
)

const configName = "default"

// limits are the config, with its defaults.
type limits struct {
	parallel, unavailable intstr.IntOrString
	lifetime              time.Duration
	// unusable says why the limits are not known. Nothing is then admitted, and nothing expires.
	unusable []functions.Finding
}

func unusable(reason, format string, args ...any) limits {
	return limits{unusable: []functions.Finding{functions.Warn(reason, "No request is admitted: "+format, args...)}}
}

// readLimits is listLimits, with an error that will not pass turned into a cause for the status.
func (s settings) readLimits(ctx context.Context, view functions.View) (limits, error) {
	l, err := s.listLimits(ctx, view)
	if apierrors.IsForbidden(err) || errors.Is(err, functions.ErrKindNotServed) {
		return unusable("ConfigUnreadable", "the limits cannot be read (%v). Apply the CRDs and the manifests again", err), nil
	}
	return l, err
}

func (s settings) listLimits(ctx context.Context, view functions.View) (limits, error) {
	found, err := functions.List[api.MaintenanceOperatorConfig](ctx, view, where(api.Configs, "metadata.name", configName))
	if err != nil {
		return limits{}, err
	}
	var spec api.ConfigSpec
	if i := slices.IndexFunc(found, func(c *api.MaintenanceOperatorConfig) bool { return c.Namespace == s.ConfigNamespace }); i >= 0 {
		spec = found[i].Spec
	} else if len(found) > 0 {
		return unusable("ConfigMisplaced", "the MaintenanceOperatorConfig named default is in namespace %s, not %s. "+
			"Set CLUSTERFN_CONFIG_NAMESPACE=%[1]s, or create one in %[2]s", found[0].Namespace, s.ConfigNamespace), nil
	}
	l := limits{
		parallel:    *cmp.Or(spec.MaxParallelOperations, new(intstr.FromInt32(1))),
		unavailable: *cmp.Or(spec.MaxUnavailable, new(intstr.FromInt32(-1))),
		lifetime:    time.Duration(*cmp.Or(spec.MaxNodeMaintenanceTimeSeconds, new(int32(3600)))) * time.Second,
	}
	for _, limit := range []intstr.IntOrString{l.parallel, l.unavailable} {
		if !scalable(limit) {
			return unusable("ConfigInvalid", "%s has the limit %.40q. Write a whole number without quotes, or a percentage such as 10%%",
				s.queueKey(), limit.StrVal), nil
		}
	}
	return l, nil
}

func scalable(limit intstr.IntOrString) bool {
	_, err := intstr.GetScaledValueFromIntOrPercent(&limit, 0, false)
	return err == nil
}

// scaled resolves a limit that listLimits has checked.
func scaled(limit intstr.IntOrString, nodeCount int, roundUp bool) int {
	value, _ := intstr.GetScaledValueFromIntOrPercent(&limit, nodeCount, roundUp)
	return value
}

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

// measure must follow the list of requests. The other way round, a node could look unavailable,
// and so free to take, by the cordon of a request that has since gone.
func (l limits) measure(ctx context.Context, view functions.View, requests []*api.NodeMaintenance) (*room, error) {
	m := &room{limits: l, maxDown: math.MaxInt, busy: map[string]bool{}, down: map[string]bool{}, wasDown: map[string]bool{}}
	limited := scaled(l.unavailable, 100, false) >= 0
	var all []*nodeHealth
	if limited || l.parallel.Type == intstr.String {
		var err error
		if all, err = functions.List[nodeHealth](ctx, view, allNodes); err != nil {
			return nil, err
		}
	}
	for _, n := range all {
		if n.down() {
			m.down[n.Metadata.Name], m.wasDown[n.Metadata.Name] = true, true
		}
	}
	if m.maxBusy = scaled(l.parallel, len(all), true); limited {
		m.maxDown = scaled(l.unavailable, len(all), false)
	}
	for _, r := range requests {
		if r.HoldsSlot() {
			m.take(r.Spec.NodeName)
		}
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
	case scaled(m.unavailable, 100, false) == 0:
		return fmt.Sprintf("maxUnavailable is %s, which pauses admission", &m.unavailable), false
	case len(m.busy) >= m.maxBusy:
		return fmt.Sprintf("maxParallelOperations is %s", &m.parallel), false
	case !m.down[node] && len(m.down) >= m.maxDown:
		return fmt.Sprintf("maxUnavailable is %s", &m.unavailable), true
	default:
		return "", false
	}
}

// nodeChanged passes over heartbeats.
func (m *room) nodeChanged(hint functions.Hint) bool {
	n, _ := functions.Decode[nodeHealth](hint.Object)
	return hint.Action != functions.Updated || n == nil || n.down() != m.wasDown[hint.Ref.Name]
}
