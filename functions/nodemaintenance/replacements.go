package nodemaintenance

import (
	"bytes"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// mayComeBackLate reports whether the pod's replacement could be scheduled to this node after the pod is gone,
// when the node already looks drained. A ReplicaSet creates the replacement as soon as the pod is evicted, but
// a StatefulSet waits until it is deleted. Most pods with no controller have no replacement, so they are not waited for.
func (p *pod) mayComeBackLate(r *api.NodeMaintenance) bool {
	replacedLate := metav1.GetControllerOfNoCopy(p) != nil && !controlledBy(p, functions.ReplicaSets)
	return !p.finished() && replacedLate && (!r.Cordons() || p.toleratesCordon() || p.pinned())
}

func (p *pod) toleratesCordon() bool {
	return p.tolerates(corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule})
}

// pinned reports whether the pod's creator set spec.nodeName. It goes by managedFields, in which a scheduler's
// binding leaves no entry for that field.
func (p *pod) pinned() bool {
	return slices.ContainsFunc(p.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool {
		return entry.FieldsV1 != nil && bytes.Contains(entry.FieldsV1.GetRawBytes(), []byte(`"f:nodeName"`))
	})
}

// describeReturned names the replacement pods that came back to the node, each with the reason why it could.
func describeReturned(r *api.NodeMaintenance, returned []*pod) string {
	var all []string
	for _, p := range returned {
		// The default: without a toleration, only nodeName can put a pod on a cordoned node.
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
	return api.Some(all)
}
