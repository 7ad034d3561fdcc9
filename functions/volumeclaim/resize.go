package volumeclaim

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

const resizing = "Resizing"

func isAboutResize(c cstor.Condition) bool {
	return c.Type == resizing || c.Type == "VolumeResizePending"
}

// resize takes the next step of an expansion. The new size is copied from the claim's spec to the
// CStorVolume's spec. The target grows and reports it in the CStorVolume's status. Then it is copied to the
// claim's status.
func (d *decision) resize(context.Context) (functions.Plan, error) {
	wanted, reported := &d.claim.Spec.Capacity.Storage.Quantity, &d.claim.Status.Capacity.Storage.Quantity
	asked, served := &d.volume.Spec.Capacity.Quantity, &d.volume.Status.Capacity.Quantity
	conditions := d.claim.Status.Conditions
	mustAsk, targetIsBehind := wanted.Cmp(*asked) > 0, served.Cmp(*asked) < 0

	var plan functions.Plan
	switch {
	case !mustAsk && reported.Cmp(*asked) >= 0 && !slices.ContainsFunc(conditions, isAboutResize):
	case !mustAsk && !targetIsBehind:
		plan = functions.Do(d.patchClaim("report the size "+asked.String(), func(claim *cstor.Claim) {
			claim.Status.Capacity.Storage.Quantity = *asked
			claim.Status.Conditions = slices.DeleteFunc(claim.Status.Conditions, isAboutResize)
		}).Announced("Resized"))
	case !slices.ContainsFunc(conditions, func(c cstor.Condition) bool { return c.Type == resizing }):
		plan = functions.Do(d.patchClaim("start resizing", func(claim *cstor.Claim) {
			claim.Status.Conditions = append(claim.Status.Conditions, cstor.Condition{Type: resizing, LastTransitionTime: metav1.NewTime(d.view.Now())})
		}))
	case targetIsBehind:
		plan = d.awaitTarget("the target to serve " + asked.String())
	default:
		plan = functions.Do(d.patchVolume(fmt.Sprintf("grow from %s to %s", asked, wanted), func(volume *cstor.Volume) {
			volume.Spec.Capacity.Quantity = *wanted
			listen(volume)
		}).Announced(resizing))
	}
	if wanted.Cmp(*asked) < 0 {
		plan.Findings = append(plan.Findings, functions.Warn("ShrinkRefused",
			"The claim asks for %s, but the volume has %s and cannot shrink. Set spec.capacity.storage back to %[2]s", wanted, asked))
	}
	return plan, nil
}
