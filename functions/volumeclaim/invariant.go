package volumeclaim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

// checkWrite is the invariant that a replay checks after every write: under any race or fault, no write loses
// data, or creates more replicas or budgets than were asked for.
func checkWrite(ctx context.Context, view functions.View, write functions.Write) error {
	switch write.Target.Kind {
	case cstor.Claims:
		return checkAs(ctx, view, write, checkClaim)
	case cstor.Volumes:
		return checkAs(ctx, view, write, checkVolume)
	case cstor.Replicas:
		return checkAs(ctx, view, write, checkReplica)
	case functions.Deployments:
		return checkAs(ctx, view, write, checkTarget)
	case functions.PodDisruptionBudgets:
		return checkAs(ctx, view, write, checkBudget)
	default:
		return nil
	}
}

func checkAs[T any](ctx context.Context, view functions.View, write functions.Write, check func(_ context.Context, _ functions.View, before, after *T) error) error {
	before, err := functions.Decode[T](write.Before)
	if err != nil {
		return err
	}
	after, err := functions.Decode[T](write.After)
	if err != nil {
		return err
	}
	return check(ctx, view, before, after)
}

func checkClaim(ctx context.Context, view functions.View, before, after *cstor.Outline) error {
	if ours := []string{cstor.ClaimFinalizer}; !slices.Equal(without(before.Finalizers, ours), without(cmp.Or(after, &cstor.Outline{}).Finalizers, ours)) {
		return errors.New("another party's finalizer was changed")
	}
	if after == nil {
		return nil
	}
	was, is := before.Placement(), after.Placement()
	if err := cstor.Admit(was, is); err != nil && !was.NeedsCorrection() {
		return fmt.Errorf("OpenEBS's webhook would refuse the write: %w", err)
	}
	if was.Bound || !is.Bound || after.DeletionTimestamp != nil {
		return nil
	}
	claim, claimErr := functions.Get[cstor.Claim](ctx, view, cstor.Claims.Ref(after.Namespace, after.Name))
	replicas, err := listReplicas(ctx, view, after.Namespace, after.Name)
	if err := cmp.Or(claimErr, err); err != nil || claim == nil {
		return err
	}
	if count := claim.Spec.Provision.ReplicaCount; len(replicas) != count || len(is.Current) != count {
		return fmt.Errorf("bound on %v with %d replicas, not %d", is.Current, len(replicas), count)
	}
	return nil
}

func checkVolume(_ context.Context, _ functions.View, before, after *cstor.Volume) error {
	switch {
	case before == nil:
		return nil
	case after.Spec.Capacity.Cmp(before.Spec.Capacity.Quantity) < 0:
		return errors.New("the volume shrank")
	case after.Spec.DesiredReplicationFactor < 1 || len(after.Spec.Members.Known) < len(before.Spec.Members.Known)-1:
		return errors.New("the target was asked to drop its last replica, or two at once")
	case after.Spec.ReplicationFactor != before.Spec.ReplicationFactor || after.Spec.ConsistencyFactor != before.Spec.ConsistencyFactor:
		return errors.New("a factor that is the target's to set was changed")
	default:
		return nil
	}
}

func checkReplica(ctx context.Context, view functions.View, before, after *cstor.Replica) error {
	replica := cmp.Or(before, after)
	namespace, name := replica.Namespace, replica.Labels[cstor.VolumeLabel]
	claim, claimErr := functions.Get[cstor.Claim](ctx, view, cstor.Claims.Ref(namespace, name))
	volume, volumeErr := functions.Get[cstor.Volume](ctx, view, cstor.Volumes.Ref(namespace, name))
	replicas, err := listReplicas(ctx, view, namespace, name)
	if err := errors.Join(claimErr, volumeErr, err); err != nil || claim == nil || volume == nil {
		return err
	}
	if before != nil {
		if volume.Status.Members.Has(before.Spec.ID) {
			return errors.New("a replica was deleted without the target's agreement")
		}
		for _, other := range replicas {
			if alive(other) && volume.Status.Members.Has(other.Spec.ID) {
				return nil
			}
		}
		return errors.New("no replica that the target trusts is left")
	}
	onRecord := slices.Concat(recorded(claim, poolsAnnotation), claim.Status.Pools,
		recorded(volume, firstPoolsAnnotation), recorded(volume, poolsAnnotation), recorded(volume, droppedAnnotation))
	switch {
	case !slices.Contains(onRecord, replica.Labels[cstor.PoolNameLabel]):
		return errors.New("a replica was made on a pool that was never recorded")
	case claim.Status.Phase == cstor.Pending && len(replicas) > claim.Spec.Provision.ReplicaCount:
		return errors.New("there are more replicas than the claim asks for")
	default:
		return nil
	}
}

func checkTarget(_ context.Context, _ functions.View, before, after *appsv1.Deployment) error {
	sameImage := func(a, b corev1.Container) bool { return a.Image == b.Image }
	if before != nil && !slices.EqualFunc(before.Spec.Template.Spec.Containers, after.Spec.Template.Spec.Containers, sameImage) {
		return errors.New("a target's images were changed")
	}
	return nil
}

func checkBudget(ctx context.Context, view functions.View, before, after *budget) error {
	if before != nil {
		return nil
	}
	all, err := functions.List[budget](ctx, view, functions.Query{Kind: functions.PodDisruptionBudgets, Namespace: after.Namespace})
	if slices.ContainsFunc(all, func(other *budget) bool {
		return other.Name != after.Name && sameSet(guardedPools(other), guardedPools(after))
	}) {
		return errors.New("a set of pools has two budgets")
	}
	return err
}
