package volumeclaim

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

// release lets a deleted claim go. The garbage collector then takes its children.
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
	return functions.Do(changes...), err
}

// satisfyWebhook changes what OpenEBS's webhook would refuse the last write for, which would keep
// the claim for ever. Nothing acts on the phase or the pool list of a deleted claim.
func satisfyWebhook(claim *cstor.Outline) {
	before := claim.Placement()
	if before.Scaling() {
		claim.Status.Phase = cstor.Bound
	}
	if cstor.Admit(before, claim.Placement()) == nil {
		return
	}
	// The list must keep its length, name no pool twice, and hold all the reported pools that fit.
	names := slices.Concat(distinct(before.Current), without(distinct(before.Wanted), before.Current))
	for taken, i := sets.New(names...), 0; len(names) < len(before.Wanted); i++ {
		if filler := fmt.Sprint("none-", i); !taken.Has(filler) {
			names = append(names, filler)
		}
	}
	claim.Spec.Policy.Pools = cstor.ListOf(names[:len(before.Wanted)])
}
