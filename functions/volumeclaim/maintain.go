package volumeclaim

import (
	"cmp"
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

// maintain does the first job that a bound claim has. A job that is held, waiting or refused
// keeps no later one back. Children are read by name: a list by label costs the API server a
// scan of the namespace, which would make the sweep quadratic.
func (d *decision) maintain(ctx context.Context) (all functions.Plan, err error) {
	if d.volume, err = read[cstor.Volume](ctx, d.view, d.child(cstor.Volumes, "")); err != nil {
		return all, err
	}
	if d.volume == nil || d.volume.DeletionTimestamp != nil {
		return functions.Hold("VolumeMissing", "The CStorVolume is gone or being deleted, and a new one would not know which replicas to trust. "+
			"Restore it from a backup, or delete the PersistentVolumeClaim"), nil
	}
	for _, job := range []func(context.Context) (functions.Plan, error){d.keepService, d.resize, d.scale, d.keepBudget, d.keepTarget, d.fallSilent} {
		plan, err := job(ctx)
		if err != nil {
			return plan, err
		}
		all.Findings = append(all.Findings, plan.Findings...)
		all.Wait = cmp.Or(plan.Wait, all.Wait)
		if len(plan.Changes) > 0 && !slices.ContainsFunc(plan.Changes, d.wasRefused) {
			all.Changes, all.Then = plan.Changes, plan.Then
			break
		}
	}
	return all, nil
}

func (d *decision) wasRefused(change functions.Change) bool {
	return d.view.Outcome(change.Verb, change.Target).Refusal != nil
}

func (d *decision) keepService(ctx context.Context) (functions.Plan, error) {
	service, err := functions.Get[corev1.Service](ctx, d.view, d.child(services, ""))
	switch {
	case err != nil:
		return functions.Plan{}, err
	case service == nil:
		return functions.Do(d.createService().Announced("Repaired")), nil
	case service.Spec.ClusterIP != d.volume.Spec.TargetIP:
		return functions.Hold("AddressChanged", "The Service has the address %s, but replicas and nodes dial %s. "+
			"Delete the Service, and it is made again with that address", service.Spec.ClusterIP, d.volume.Spec.TargetIP), nil
	default:
		return functions.Plan{}, nil
	}
}

func (d *decision) keepBudget(ctx context.Context) (functions.Plan, error) {
	if len(d.claim.Status.Pools) > maxReplicas {
		return functions.Plan{}, nil // Scaling reports it.
	}
	return d.budgetFor(ctx, d.claim.Status.Pools)
}

func (d *decision) keepTarget(ctx context.Context) (functions.Plan, error) {
	target, err := functions.Get[appsv1.Deployment](ctx, d.view, d.child(deployments, targetSuffix))
	if err != nil {
		return functions.Plan{}, err
	}
	policy := d.claim.Spec.Policy
	if plan, held := holdForTolerations(policy); held {
		return plan, nil
	}
	if target == nil {
		return functions.Do(d.createTarget(policy).Announced("Repaired")), nil
	}
	changed := applyPolicy(target.Spec.Template.Spec.DeepCopy(), policy)
	if len(changed) == 0 {
		return functions.Plan{}, nil
	}
	return functions.Do(functions.Patch(deployments, target, "restart the target with the policy's "+spelled(changed), func(target *appsv1.Deployment) {
		applyPolicy(&target.Spec.Template.Spec, policy)
	}).Announced("PolicyApplied")), nil
}

// listen has the volume's events delivered from now on.
func listen(volume *cstor.Volume) { metav1.SetMetaDataLabel(&volume.ObjectMeta, changingLabel, "true") }

// awaitTarget waits for the volume's next event.
func (d *decision) awaitTarget(what string) functions.Plan {
	d.awaitsTarget = true
	if !metav1.HasLabel(d.volume.ObjectMeta, changingLabel) {
		return functions.Do(d.patchVolume("follow the target", listen))
	}
	return functions.Plan{Wait: &functions.Wait{For: what}}
}

// fallSilent stops the volume's events, once no earlier job awaits one.
func (d *decision) fallSilent(context.Context) (functions.Plan, error) {
	if d.awaitsTarget || !metav1.HasLabel(d.volume.ObjectMeta, changingLabel) {
		return functions.Plan{}, nil
	}
	return functions.Do(d.patchVolume("stop following the target", func(volume *cstor.Volume) { delete(volume.Labels, changingLabel) })), nil
}
