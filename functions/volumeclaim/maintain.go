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

// maintain looks after a bound claim. Children are read by name: a list by label makes the API server
// scan the namespace, which would make the sweep quadratic.
func (d *decision) maintain(ctx context.Context) (all functions.Plan, err error) {
	if d.volume, err = read[cstor.Volume](ctx, d.view, d.child(cstor.Volumes, "")); err != nil {
		return all, err
	}
	if d.volume == nil || d.volume.DeletionTimestamp != nil {
		return functions.Hold("VolumeMissing", "The CStorVolume is gone or being deleted, and a new one would not know which replicas to trust. "+
			"Restore it from a backup, or delete the PersistentVolumeClaim"), nil
	}
	service, serviceErr := functions.Get[corev1.Service](ctx, d.view, d.child(functions.Services, ""))
	target, targetErr := functions.Get[appsv1.Deployment](ctx, d.view, d.child(functions.Deployments, targetSuffix))
	wanted := []functions.Child{d.service().Announced("Repaired")}
	if len(d.claim.Spec.Policy.Target.Tolerations) <= maxTolerations {
		wanted = append(wanted, d.target(d.claim.Spec.Policy).Announced("Repaired"))
	}
	all = functions.Keep(wanted...)
	all.Children.Afterwards = func([]functions.Obstacle) (functions.Plan, error) {
		return d.firstJob(ctx, d.checkAddress(service), d.resize, d.scale, d.keepBudget, d.stopListening, d.keepPolicy(target))
	}
	return all, cmp.Or(serviceErr, targetErr)
}

type job func(context.Context) (functions.Plan, error)

// firstJob returns the changes of the first job that has any, with the findings of all up to it.
// So a job that is held, waiting or refused blocks no later one.
func (d *decision) firstJob(ctx context.Context, jobs ...job) (all functions.Plan, _ error) {
	for _, job := range jobs {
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

func (d *decision) checkAddress(service *corev1.Service) job {
	return func(context.Context) (plan functions.Plan, _ error) {
		if service != nil && service.Spec.ClusterIP != d.volume.Spec.TargetIP {
			plan = functions.Hold("AddressChanged", "The Service has the address %s, but replicas and nodes dial %s. "+
				"Delete the Service, and it is made again with that address", service.Spec.ClusterIP, d.volume.Spec.TargetIP)
		}
		return plan, nil
	}
}

func (d *decision) keepBudget(ctx context.Context) (functions.Plan, error) {
	if len(d.claim.Status.Pools) > maxReplicas {
		return functions.Plan{}, nil // Scaling reports it.
	}
	return d.budgetFor(ctx, d.claim.Status.Pools)
}

func (d *decision) keepPolicy(target *appsv1.Deployment) job {
	return func(context.Context) (functions.Plan, error) {
		policy := d.claim.Spec.Policy
		if plan, held := holdForTolerations(policy); held || target == nil {
			return plan, nil
		}
		changed := applyPolicy(target.Spec.Template.Spec.DeepCopy(), policy)
		return functions.Do(functions.Patch(functions.Deployments, target, "restart the target with the policy's "+spelled(changed), func(target *appsv1.Deployment) {
			applyPolicy(&target.Spec.Template.Spec, policy)
		}).Announced("PolicyApplied")), nil
	}
}

// listen labels the volume, so that its source selects it.
func listen(volume *cstor.Volume) { metav1.SetMetaDataLabel(&volume.ObjectMeta, changingLabel, "true") }

// awaitTarget waits for the volume's next event.
func (d *decision) awaitTarget(what string) functions.Plan {
	d.awaitsTarget = true
	if !metav1.HasLabel(d.volume.ObjectMeta, changingLabel) {
		return functions.Do(d.patchVolume("follow the target", listen))
	}
	return functions.Plan{Wait: &functions.Wait{For: what}}
}

// stopListening takes the volume out of its source, once no earlier job waits for one of its events.
func (d *decision) stopListening(context.Context) (functions.Plan, error) {
	if d.awaitsTarget || !metav1.HasLabel(d.volume.ObjectMeta, changingLabel) {
		return functions.Plan{}, nil
	}
	return functions.Do(d.patchVolume("stop following the target", func(volume *cstor.Volume) { delete(volume.Labels, changingLabel) })), nil
}
