package volumeclaim

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

const (
	// cancelAnnotation is a user's request to reset a bound claim's replicaPoolInfo to its status.poolInfo.
	cancelAnnotation = "clusterfn.dev/cancel-scaling"
	// restoreAnnotation saves the true status.poolInfo while cancelScaling overwrites it.
	restoreAnnotation = "clusterfn.dev/restore-pools"

	cancelCure = "annotate the claim " + cancelAnnotation + "=true"
)

func isCancelling(claim *cstor.Outline) bool {
	asked := claim.Status.Phase == cstor.Bound && claim.Annotations[cancelAnnotation] == "true"
	return asked || metav1.HasAnnotation(claim.ObjectMeta, restoreAnnotation)
}

// cancelScaling takes one step towards restoring the old pool list. OpenEBS's webhook refuses to change the
// length of replicaPoolInfo while it differs from that of status.poolInfo, and otherwise allows one pool to be
// removed per update. So the status is first set to match the spec, and then both lists are stepped back
// together. Nothing else is reconciled meanwhile, since the status is not true.
func cancelScaling(claim *cstor.Outline) functions.Plan {
	now, old := claim.Placement(), claim.Status.Pools
	if metav1.HasAnnotation(claim.ObjectMeta, restoreAnnotation) {
		old = recorded(claim, restoreAnnotation)
	}
	if max(len(now.Wanted), len(now.Current), len(old)) > maxReplicas {
		return tooManyPools()
	}
	step := func(summary string, edit func(*cstor.Outline)) functions.Change {
		return functions.Patch(cstor.Claims, claim, summary, edit)
	}
	list := func(claim *cstor.Outline, pools []string) {
		claim.Spec.Policy.Pools, claim.Status.Pools = cstor.ListOf(pools), pools
	}
	switch extra := without(now.Current, old); {
	case now.Scaling():
		return functions.Do(step("begin to cancel scaling", func(claim *cstor.Outline) {
			metav1.SetMetaDataAnnotation(&claim.ObjectMeta, restoreAnnotation, strings.Join(old, ","))
			claim.Status.Pools = now.Wanted
		}))
	case len(extra) > 1 || len(extra) == 1 && len(old) >= len(now.Current):
		return functions.Do(step("take "+extra[0]+" off the pool list", func(claim *cstor.Outline) { list(claim, without(now.Current, extra[:1])) }))
	default:
		return functions.Do(step("put the pool list back to "+spelled(old), func(claim *cstor.Outline) {
			list(claim, old)
			delete(claim.Annotations, cancelAnnotation)
			delete(claim.Annotations, restoreAnnotation)
		}).Announced("ScalingCancelled"))
	}
}
