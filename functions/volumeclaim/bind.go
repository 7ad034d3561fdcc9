package volumeclaim

import (
	"context"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

// bind does the next stage for a Pending claim. Each stage needs what the API server gave the one
// before: the Service's address, then the CStorVolume's UID.
func (d *decision) bind(ctx context.Context) (functions.Plan, error) {
	if flaw := flawOf(d.claim); flaw != "" {
		return functions.Hold("InvalidClaim", "%s, and make the PersistentVolumeClaim again", flaw), nil
	}
	policy, err := d.readPolicy(ctx)
	if err != nil {
		return functions.Plan{}, err
	}
	if policy == nil {
		return functions.Hold("PolicyMissing", "There is no CStorVolumePolicy %q in %s. Create it, and the claim binds",
			d.claim.Annotations[cstor.PolicyAnnotation], d.claim.Namespace), nil
	}
	if plan, held := d.holdForPolicy(*policy); held {
		return plan, nil
	}
	count := d.claim.Spec.Provision.ReplicaCount

	service, err := functions.Get[corev1.Service](ctx, d.view, d.child(functions.Services, ""))
	if err != nil {
		return functions.Plan{}, err
	}
	if d.volume, err = read[cstor.Volume](ctx, d.view, d.child(cstor.Volumes, "")); err != nil {
		return functions.Plan{}, err
	}
	switch {
	case d.volume != nil && !d.mayUse(d.volume, d.claim):
		return inTheWay(cstor.Volumes, d.volume), nil
	case service == nil:
		return functions.Keep(d.service()), nil
	case !d.mayUse(service, d.claim):
		return inTheWay(functions.Services, service), nil
	case d.volume == nil:
		return functions.Do(d.createVolume(service.Spec.ClusterIP)), nil
	case d.volume.Spec.DesiredReplicationFactor != count:
		return functions.Hold("InvalidClaim", "The replica count is %d, but the CStorVolume was made for %d. Put the count back, "+
			"or make the PersistentVolumeClaim again", count, d.volume.Spec.DesiredReplicationFactor), nil
	}

	target, err := functions.Get[metav1.PartialObjectMetadata](ctx, d.view, d.child(functions.Deployments, targetSuffix))
	switch {
	case err != nil:
		return functions.Plan{}, err
	case target == nil:
		return functions.Keep(d.target(*policy)), nil
	case !d.mayUse(target, d.volume):
		return inTheWay(functions.Deployments, target), nil
	}
	return d.place(ctx, *policy)
}

// holdForPolicy checks the claim's own pool list even if a named policy is to replace it, since
// OpenEBS's webhook would refuse a list of another length.
func (d *decision) holdForPolicy(policy cstor.PolicySpec) (plan functions.Plan, held bool) {
	count := d.claim.Spec.Provision.ReplicaCount
	unfit := func(listed []string) bool {
		return len(listed) > 0 && (len(listed) != count || len(distinct(listed)) != count)
	}
	switch own, listed := d.claim.Spec.Policy.Pools.Names(), policy.Pools.Names(); {
	case unfit(own):
		return functions.Hold("InvalidPolicy", "The claim's own replicaPoolInfo is [%.700s], but the replica count is %d. "+
			"Make the claim again with one pool for each replica, or none: OpenEBS's webhook refuses edits of this one", spelled(own), count), true
	case unfit(listed):
		return functions.Hold("InvalidPolicy", "The policy's replicaPoolInfo is [%.700s], but the replica count is %d. "+
			"List one pool for each replica, or none", spelled(listed), count), true
	default:
		return holdForTolerations(policy)
	}
}

// flawOf says why a claim can never bind, and what to correct.
func flawOf(claim *cstor.Claim) string {
	source, snapshot := sourceOf(claim)
	switch spec := claim.Spec; {
	case len(validation.IsDNS1035Label(claim.Name)) > 0:
		return "The claim's name cannot be a Service's. Give the CSI provisioner a short volume name prefix that starts with a letter"
	case spec.Provision.ReplicaCount < 1:
		return fmt.Sprintf("spec.provision.replicaCount is %d. Set the StorageClass's replicaCount to 1 or more", spec.Provision.ReplicaCount)
	case spec.Provision.ReplicaCount > maxReplicas:
		return fmt.Sprintf("spec.provision.replicaCount is %d. Set the StorageClass's replicaCount to %d or less", spec.Provision.ReplicaCount, maxReplicas)
	case spec.Capacity.Storage.Sign() <= 0 || spec.Provision.Capacity.Storage.Sign() <= 0:
		return "spec.capacity.storage or spec.provision.capacity.storage is not above zero. Ask for a size"
	case claim.Labels[cstor.PoolClusterLabel] == "":
		return "The label " + cstor.PoolClusterLabel + " is missing. Set the StorageClass's cstorPoolCluster"
	case spec.Source != "" && (len(validation.IsDNS1035Label(source)) > 0 || snapshot == "" || strings.Contains(snapshot, "@")):
		return fmt.Sprintf("spec.cstorVolumeSource is %q, not VOLUME@SNAPSHOT. Correct the data source", spec.Source)
	default:
		return ""
	}
}

func sourceOf(claim *cstor.Claim) (volume, snapshot string) {
	volume, snapshot, _ = strings.Cut(claim.Spec.Source, "@")
	return volume, snapshot
}

// readPolicy returns the policy that the claim names, else the one that it holds. It is nil if the named one is missing.
func (d *decision) readPolicy(ctx context.Context) (*cstor.PolicySpec, error) {
	name := d.claim.Annotations[cstor.PolicyAnnotation]
	if name == "" {
		return new(d.claim.Spec.Policy.Defaulted()), nil
	}
	policy, err := read[cstor.Policy](ctx, d.view, cstor.Policies.Ref(d.claim.Namespace, name))
	if policy == nil {
		return nil, err
	}
	return new(policy.Spec.Defaulted()), nil
}

// mayUse is false for someone else's object that has a child's name, and for one that the garbage collector
// is about to delete. An object with no controller, as after a restore from backup, is accepted by its label.
func (d *decision) mayUse(child, owner metav1.Object) bool {
	if metav1.GetControllerOf(child) == nil {
		return child.GetDeletionTimestamp() == nil && child.GetLabels()[cstor.VolumeLabel] == d.claim.Name
	}
	return child.GetDeletionTimestamp() == nil && metav1.IsControlledBy(child, owner)
}

func inTheWay(kind functions.Kind, object metav1.Object) functions.Plan {
	return stall("NameTaken", kind.Name, "%s %s belongs to something else, or is being deleted. The claim binds once it has gone", kind.Name, object.GetName())
}
