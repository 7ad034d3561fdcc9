package volumeclaim

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

const (
	// quorumReplicas is the smallest replica count that keeps a quorum while one replica is down.
	quorumReplicas = 3
	poolPodLabel   = "openebs.io/cstor-pool-instance"
)

type budget = policyv1.PodDisruptionBudget

// guardedPools returns the pools whose pods the PodDisruptionBudget selects, or nil if it selects other pods.
func guardedPools(b *budget) []string {
	if b == nil || b.Spec.Selector == nil || len(b.Spec.Selector.MatchExpressions) != 1 {
		return nil
	}
	if only := b.Spec.Selector.MatchExpressions[0]; only.Key == poolPodLabel && only.Operator == metav1.LabelSelectorOpIn {
		return only.Values
	}
	return nil
}

// namedBudget returns the budget over pool pods that the claim's label names, or nil.
func namedBudget(ctx context.Context, view functions.View, claim metav1.Object) (*budget, error) {
	name := claim.GetLabels()[cstor.BudgetLabel]
	if name == "" {
		return nil, nil
	}
	named, err := functions.Get[budget](ctx, view, functions.PodDisruptionBudgets.Ref(claim.GetNamespace(), name))
	if len(guardedPools(named)) == 0 {
		return nil, err
	}
	return named, nil
}

// budgetFor points the claim's budget label at the budget for these pools, or removes the label if they are
// too few for a quorum. The label is set before the budget is created, so a budget that no claim refers to is
// never a new one, and can be deleted.
func (d *decision) budgetFor(ctx context.Context, pools []string) (plan functions.Plan, _ error) {
	if pools = distinct(pools); len(pools) < quorumReplicas {
		pools = nil
	}
	old, err := namedBudget(ctx, d.view.Shared(), d.claim)
	if err != nil || sameSet(guardedPools(old), pools) && (old != nil || d.claim.Labels[cstor.BudgetLabel] == "") {
		return plan, err
	}
	if old != nil {
		if d.claim.Placement().NeedsCorrection() {
			return plan, nil // OpenEBS's webhook would refuse the claim's new label, so the old budget stays for now.
		}
		if plan.Changes, err = deleteIfUnused(ctx, d.view, old, d.claim.Name); err != nil {
			return plan, err
		}
		if len(plan.Changes) == 0 {
			// Other claims still use the old budget, but they may be leaving it concurrently, each seeing the
			// others as users. So label it for collectBudget, and queue it for another check.
			plan.Then = []functions.Ref{functions.PodDisruptionBudgets.Ref(old.Namespace, old.Name)}
			plan.Changes = []functions.Change{functions.Patch(functions.PodDisruptionBudgets, old, "mark the budget to be deleted once unused", func(b *budget) {
				metav1.SetMetaDataLabel(&b.ObjectMeta, functionLabel, functionName)
			})}
		}
	}
	if pools == nil {
		plan.Changes = append(plan.Changes, d.patchClaim("use no budget", func(claim *cstor.Claim) { delete(claim.Labels, cstor.BudgetLabel) }))
		return plan, nil
	}

	wanted := d.newBudget(pools)
	candidates, err := functions.List[budget](ctx, d.view, labelled(functions.PodDisruptionBudgets, d.claim.Namespace, poolLabels(pools)))
	existing := slices.IndexFunc(candidates, func(b *budget) bool { return sameSet(guardedPools(b), pools) })
	if existing >= 0 {
		wanted = candidates[existing]
	}
	plan.Changes = append(plan.Changes, d.patchClaim("use the budget "+wanted.Name, func(claim *cstor.Claim) {
		metav1.SetMetaDataLabel(&claim.ObjectMeta, cstor.BudgetLabel, wanted.Name)
	}))
	if existing < 0 {
		plan.Changes = append(plan.Changes, functions.Create(functions.PodDisruptionBudgets, wanted, "let only one of "+spelled(pools)+" be evicted at a time"))
	}
	return plan, err
}

func poolLabels(pools []string) labels.Set {
	set := labels.Set{}
	for _, pool := range pools {
		set["openebs.io/"+pool] = "true"
	}
	return set
}

// newBudget names the budget by a hash of its sorted pools, so that concurrent processes create the same
// object instead of duplicates.
func (d *decision) newBudget(pools []string) *budget {
	return &budget{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: d.claim.Namespace, Name: fmt.Sprintf("cstor-pools-%.8x", sha256.Sum256([]byte(spelled(pools)))),
			Labels: labels.Merge(poolLabels(pools), labels.Set{cstor.PoolClusterLabel: d.claim.Labels[cstor.PoolClusterLabel], functionLabel: functionName}),
		},
		Spec: policyv1.PodDisruptionBudgetSpec{
			MaxUnavailable: new(intstr.FromInt32(1)),
			Selector: &metav1.LabelSelector{
				MatchLabels:      labels.Set{"app": "cstor-pool"},
				MatchExpressions: []metav1.LabelSelectorRequirement{{Key: poolPodLabel, Operator: metav1.LabelSelectorOpIn, Values: pools}},
			},
		},
	}
}

func usersOf(budget functions.Ref) functions.Query {
	return labelled(cstor.Claims, budget.Namespace, labels.Set{cstor.BudgetLabel: budget.Name})
}

// deleteIfUnused deletes the budget unless a claim refers to it. It ignores the claim named leaving, and
// claims that are being deleted.
func deleteIfUnused(ctx context.Context, view functions.View, b *budget, leaving string) ([]functions.Change, error) {
	if b == nil || b.DeletionTimestamp != nil {
		return nil, nil
	}
	for object, err := range view.List(ctx, usersOf(functions.PodDisruptionBudgets.Ref(b.Namespace, b.Name))) {
		if err != nil {
			return nil, err
		}
		if user, err := functions.Decode[metav1.PartialObjectMetadata](object); err != nil || user.DeletionTimestamp == nil && user.Name != leaving {
			return nil, err
		}
	}
	return []functions.Change{functions.Delete(functions.PodDisruptionBudgets, b, "no claim needs the budget any more").Routinely()}, nil
}

// collectBudget deletes a budget that has this function's label and that no claim uses. One is left behind if
// its last claims left it concurrently, or were deleted without the finalizer.
func collectBudget(ctx context.Context, view functions.View, _ functions.Ref) (functions.Plan, error) {
	b, err := functions.Subject[budget](ctx, view)
	if len(guardedPools(b)) == 0 || b.Labels[functionLabel] != functionName {
		return functions.Skip("not a budget of this function", ""), err
	}
	changes, err := deleteIfUnused(ctx, view, b, "")
	return functions.Do(changes...).Otherwise("a claim still needs it"), err
}
