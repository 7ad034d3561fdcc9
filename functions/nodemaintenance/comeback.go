package nodemaintenance

import (
	"bytes"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
)

// mayComeBackLate reports whether a replacement could land on the node after the pod has gone.
// A ReplicaSet makes one as soon as the pod is evicted; a StatefulSet waits for it to go.
func (p *pod) mayComeBackLate(r *api.NodeMaintenance) bool {
	return !p.finished() && !controlledBy(p, replicaSets) && (!r.Cordons() || p.toleratesCordon() || p.pinned())
}

func (p *pod) toleratesCordon() bool {
	return p.tolerates(corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule})
}

// pinned reports whether the pod's maker chose its node. A scheduler's binding leaves no managed field.
func (p *pod) pinned() bool {
	return slices.ContainsFunc(p.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool {
		return entry.FieldsV1 != nil && bytes.Contains(entry.FieldsV1.GetRawBytes(), []byte(`"f:nodeName"`))
	})
}

// comebacks names pods that have come back, each with the cause.
func comebacks(r *api.NodeMaintenance, returned []*pod) string {
	var all []string
	for _, p := range returned {
		// Nothing else brings a pod to a cordoned node.
		cause := "it is pinned to the node by nodeName"
		switch {
		case p.pinned():
		case !r.Cordons():
			cause = "spec.cordon is false"
		case p.toleratesCordon():
			cause = "it tolerates the cordon"
		}
		all = append(all, fmt.Sprintf("%s (%s)", p, cause))
	}
	return some(all)
}
