package volumeclaim

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

const (
	// cancelAnnotation is a user's request to have a bound claim's pool list put back to its status.
	cancelAnnotation = "clusterfn.dev/cancel-scaling"
	// restoreAnnotation keeps the true status.poolInfo while that is done.
	restoreAnnotation = "clusterfn.dev/restore-pools"

	cancelCure = "annotate the claim " + cancelAnnotation + "=true"
)

func isCancelling(claim *cstor.Outline) bool {
	asked := claim.Status.Phase == cstor.Bound && claim.Annotations[cancelAnnotation] == "true"
	return asked || metav1.HasAnnotation(claim.ObjectMeta, restoreAnnotation)
}

// cancelScaling takes one step towards the old pool list. OpenEBS's webhook lets nobody change the
// list's length while it differs from the status's, and then lets one pool go at a time. So the
// status is first made to match, and both are walked back together. No other job runs meanwhile.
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
