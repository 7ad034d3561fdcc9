package volumeclaim

import (
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

// place records the choice of pools, makes the replicas and the budget, and binds.
func (d *decision) place(ctx context.Context, policy cstor.PolicySpec) (functions.Plan, error) {
	replicas, err := listReplicas(ctx, d.view, d.claim.Namespace, d.claim.Name)
	if err != nil {
		return functions.Plan{}, err
	}
	holding := slices.Sorted(maps.Keys(replicas))
	for _, pool := range holding {
		if !d.mayUse(replicas[pool], d.volume) {
			return inTheWay(cstor.Replicas, replicas[pool]), nil
		}
	}
	count := d.claim.Spec.Provision.ReplicaCount
	if len(holding) > count {
		return stall("TooManyReplicas", "binding", "The replica count is %d, but there are replicas on %s. Delete those that are not wanted", count, spelled(holding)), nil
	}
	pools, err := d.surveyForBinding(ctx, policy)
	if err != nil {
		return functions.Plan{}, err
	}

	chosen, chooseAgain := d.choice()
	if len(chosen) == 0 {
		if chosen = pools.choose(count, holding, d.preference(policy)); len(chosen) < count {
			return pools.tooFew(count, holding), nil
		}
		return functions.Do(d.recordChoice(chosen)), nil
	}
	// A recorded choice is never changed here, since another process may be about to create its replicas.
	if len(chosen) != count || len(without(holding, chosen)) > 0 {
		return stall("InvalidClaim", spelled(chosen), "The chosen pools [%.700s] do not fit a replica count of %d with replicas on [%s]. %s",
			spelled(chosen), count, spelled(holding), chooseAgain), nil
	}
	lacking := without(chosen, holding)
	if plan, held := pools.holdFor(lacking, chosen, "The claim binds once its chosen pools are usable. "+chooseAgain); held {
		return plan, nil
	}
	var changes []functions.Change
	for _, name := range lacking {
		changes = append(changes, d.createFirstReplica(pools.byName[name], policy))
	}
	var budget functions.Plan
	if !d.onlyBindingIsAdmitted() {
		budget, err = d.budgetFor(ctx, chosen)
	}
	policy.Pools = cstor.ListOf(chosen)
	return functions.Do(slices.Concat(changes, budget.Changes, []functions.Change{d.markBound(policy)})...), err
}

// onlyBindingIsAdmitted is true of a Pending claim that came with a pool list: OpenEBS's webhook refuses
// any other write to it. So its choice is recorded on the CStorVolume, and its budget follows the binding.
func (d *decision) onlyBindingIsAdmitted() bool {
	return d.claim.Placement().Scaling()
}

// choice returns the recorded pools, if any, and how a person can discard them.
func (d *decision) choice() (pools []string, chooseAgain string) {
	if pools = recorded(d.claim, poolsAnnotation); len(pools) > 0 {
		return pools, "To choose again, remove the annotation " + poolsAnnotation
	}
	return recorded(d.volume, firstPoolsAnnotation), "To choose again, remove the CStorVolume's annotation " + firstPoolsAnnotation
}

func (d *decision) recordChoice(pools []string) functions.Change {
	summary := "choose the pools " + spelled(pools)
	if d.onlyBindingIsAdmitted() {
		return d.patchVolume(summary, func(volume *cstor.Volume) { record(&volume.ObjectMeta, firstPoolsAnnotation, pools) })
	}
	return d.patchClaim(summary, func(claim *cstor.Claim) { record(&claim.ObjectMeta, poolsAnnotation, pools) })
}

func (d *decision) markBound(policy cstor.PolicySpec) functions.Change {
	return d.patchClaim("bind on "+spelled(policy.Pools.Names()), func(claim *cstor.Claim) {
		record(&claim.ObjectMeta, poolsAnnotation, nil)
		metav1.SetMetaDataLabel(&claim.ObjectMeta, cstor.PolicyHashLabel, hashOf(policy))
		claim.Spec.Policy = policy
		claim.Spec.VolumeRef = &corev1.ObjectReference{
			APIVersion: cstor.Volumes.APIVersion, Kind: cstor.Volumes.Name, Namespace: d.volume.Namespace, Name: d.volume.Name, UID: d.volume.UID,
		}
		claim.Status.Phase, claim.Status.Pools = cstor.Bound, policy.Pools.Names()
		// If the claim asks for more by now, the next decision treats that as a resize.
		claim.Status.Capacity.Storage = d.volume.Spec.Capacity
		if claim.Version.Status.Current == "" {
			claim.Version = cstor.At(d.OpenebsVersion)
		}
	}).Announced("Bound")
}
