package volumeclaim

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

// release finalizes a deleted claim: it deletes the budget if no other claim uses it, and removes the
// finalizer. The garbage collector then deletes the claim's children.
func release(ctx context.Context, view functions.View, claim *cstor.Outline) (functions.Plan, error) {
	budget, err := namedBudget(ctx, view, claim)
	if err != nil {
		return functions.Plan{}, err
	}
	changes, err := deleteIfUnused(ctx, view, budget, claim.Name)
	if slices.Contains(claim.Finalizers, cstor.ClaimFinalizer) {
		changes = append(changes, functions.Patch(cstor.Claims, claim, "remove the finalizer", func(claim *cstor.Outline) {
			claim.Finalizers = without(claim.Finalizers, []string{cstor.ClaimFinalizer})
			satisfyWebhook(claim)
		}))
	}
	return functions.Do(changes...).Otherwise("being deleted, and released already"), err
}

// satisfyWebhook adjusts the phase and the pool list so that OpenEBS's webhook admits the patch that removes
// the finalizer. Otherwise the claim could never be deleted. This is safe because nothing acts on those fields
// of a claim that is being deleted.
func satisfyWebhook(claim *cstor.Outline) {
	before := claim.Placement()
	if before.Scaling() {
		claim.Status.Phase = cstor.Bound
	}
	if cstor.Admit(before, claim.Placement()) == nil {
		return
	}
	// The webhook requires the list to keep its length, name no pool twice, and include as many pools of
	// status.poolInfo as fit.
	names := slices.Concat(distinct(before.Current), without(distinct(before.Wanted), before.Current))
	for taken, i := sets.New(names...), 0; len(names) < len(before.Wanted); i++ {
		if filler := fmt.Sprint("none-", i); !taken.Has(filler) {
			names = append(names, filler)
		}
	}
	claim.Spec.Policy.Pools = cstor.ListOf(names[:len(before.Wanted)])
}
