package volumeclaim

import (
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/fields"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

// scaling holds the pools that a volume's replicas are on, and those that they should be on.
//
// Scaling starts with one patch of the CStorVolume, under a resourceVersion precondition, which both instructs
// the target and records the goal in an annotation. Later steps follow that goal and not the claim's list,
// which a user may edit at any time. Otherwise the target could agree to remove one replica, and the function
// then delete a different one.
type scaling struct {
	*decision
	// current is the claim's status.poolInfo, and wanted its replicaPoolInfo. goal and dropped come from the
	// CStorVolume's annotations; goal is empty unless scaling is in progress.
	current, wanted, goal, dropped []string
	replicas                       map[string]*cstor.Replica
}

func (d *decision) scale(ctx context.Context) (plan functions.Plan, err error) {
	s := &scaling{
		decision: d, current: d.claim.Status.Pools, wanted: d.claim.Spec.Policy.Pools.Names(),
		goal: recorded(d.volume, poolsAnnotation), dropped: recorded(d.volume, droppedAnnotation), replicas: map[string]*cstor.Replica{},
	}
	if max(len(s.current), len(s.wanted), len(s.goal)) > maxReplicas {
		return tooManyPools(), nil
	}
	if err := s.read(ctx, distinct(s.current, s.goal, s.dropped)); err != nil {
		return plan, err
	}
	for _, pool := range without(s.dropped, slices.Concat(s.current, s.goal)) {
		if late := s.replicas[pool]; alive(late) && !s.trusted(late) && len(s.untrusted(s.current)) == 0 {
			return functions.Do(functions.Delete(cstor.Replicas, late, "the volume has left "+pool+", and its target does not use this replica").Routinely()), nil
		}
	}
	if len(s.goal) == 0 {
		plan, err = s.start(ctx)
	} else {
		plan, err = s.goOn(ctx)
	}
	for _, pool := range s.current {
		if !alive(s.replicas[pool]) && slices.Contains(s.wanted, pool) && (len(s.goal) == 0 || slices.Contains(s.goal, pool)) {
			plan.Findings = append(plan.Findings, functions.Warn("ReplicaMissing", "The replica on %s is gone or being deleted. "+
				"If another is healthy, take the pool out of spec.policy.replicaPoolInfo, and afterwards add one", pool))
		}
	}
	return plan, err
}

func tooManyPools() functions.Plan {
	return functions.Hold("ScalingRefused", "A pool list of the claim has more than %d entries, so its replicas stay as they are. Shorten it", maxReplicas)
}

func (s *scaling) read(ctx context.Context, pools []string) (err error) {
	for _, pool := range pools {
		if s.replicas[pool], err = functions.Get[cstor.Replica](ctx, s.view, s.child(cstor.Replicas, "-"+pool)); err != nil {
			return err
		}
	}
	return nil
}

func (s *scaling) trusted(replica *cstor.Replica) bool {
	return s.volume.Spec.Members.Has(replica.Spec.ID) || s.volume.Status.Members.Has(replica.Spec.ID)
}

// untrusted returns the pools whose replica is missing, or absent from knownReplicas in the CStorVolume's spec
// or status. Such a replica may not hold all the data.
func (s *scaling) untrusted(pools []string) []string {
	return slices.DeleteFunc(slices.Clone(pools), func(pool string) bool {
		replica := s.replicas[pool]
		return alive(replica) && s.volume.Spec.Members.Has(replica.Spec.ID) && s.volume.Status.Members.Has(replica.Spec.ID)
	})
}

func (s *scaling) start(ctx context.Context) (functions.Plan, error) {
	refuse := func(cause string) (functions.Plan, error) {
		return functions.Hold("ScalingRefused", "spec.policy.replicaPoolInfo %s. The replicas stay on %s", cause, spelled(s.current)), nil
	}
	switch added, removed := without(s.wanted, s.current), without(s.current, s.wanted); {
	case len(distinct(s.wanted)) < len(s.wanted):
		return refuse("names a pool twice: name each once")
	case len(added)+len(removed) == 0:
		return functions.Plan{}, nil
	case len(s.wanted) == 0:
		return refuse("is empty, which would destroy the data: to put it back, " + cancelCure)
	case len(added) > 0 && len(removed) > 0:
		return refuse("both adds and drops pools: add the new one first, and drop the old one after the rebuild")
	case len(removed) > 1:
		return refuse("drops " + spelled(removed) + " at once: drop one at a time")
	case len(removed) == 1:
		return s.shrinkTo(s.wanted, removed[0]), nil
	default:
		return s.growTo(ctx, s.wanted, added)
	}
}

func (s *scaling) goOn(ctx context.Context) (functions.Plan, error) {
	switch added, removed := without(s.goal, s.current), without(s.current, s.goal); {
	case len(added)+len(removed) == 0:
		return functions.Do(s.patchVolume("note that scaling is over", func(volume *cstor.Volume) { record(&volume.ObjectMeta, poolsAnnotation, nil) })), nil
	case len(removed) == 0:
		return s.growTo(ctx, s.goal, added)
	case len(removed) == 1 && len(added) == 0:
		return s.shrinkTo(s.goal, removed[0]), nil
	default:
		return functions.Hold("ScalingRefused", "The CStorVolume is noted as scaling to %s, which is not one step from %s. Remove its annotation %s",
			spelled(s.goal), spelled(s.current), poolsAnnotation), nil
	}
}

// aim edits the CStorVolume to set the goal of scaling, and records the pools that it is leaving.
func (s *scaling) aim(volume *cstor.Volume, goal, leaving []string) {
	volume.Spec.DesiredReplicationFactor = len(goal)
	record(&volume.ObjectMeta, poolsAnnotation, goal)
	record(&volume.ObjectMeta, droppedAnnotation, without(distinct(s.dropped, leaving), goal))
}

func (s *scaling) arrive(goal []string) functions.Change {
	return s.patchClaim("report replicas on "+spelled(goal), func(claim *cstor.Claim) { claim.Status.Pools = goal }).Announced("Scaled")
}

// arriveGrown finishes a scale-up. If the user has meanwhile taken two or more pools off replicaPoolInfo, it
// puts them back: once that list is two shorter than status.poolInfo, OpenEBS's webhook refuses every further
// update of the claim.
func (s *scaling) arriveGrown(goal []string) functions.Change {
	if len(s.wanted) >= len(goal)-1 {
		return s.arrive(goal)
	}
	return s.patchClaim("list and report replicas on "+spelled(goal), func(claim *cstor.Claim) {
		claim.Spec.Policy.Pools, claim.Status.Pools = cstor.ListOf(goal), goal
	}).Announced("Scaled").Reporting(functions.Warn("ScalingRefused",
		"The replicas on %s had been made already, so spec.policy.replicaPoolInfo lists them again. Drop one at a time", spelled(without(goal, s.wanted))))
}

func (s *scaling) growTo(ctx context.Context, goal, added []string) (functions.Plan, error) {
	pools, err := s.survey(ctx)
	if err != nil {
		return functions.Plan{}, err
	}
	if err := s.read(ctx, without(added, s.goal)); err != nil {
		return functions.Plan{}, err
	}
	lacking := slices.DeleteFunc(slices.Clone(added), func(pool string) bool { return alive(s.replicas[pool]) })
	if unwanted := without(lacking, s.wanted); len(unwanted) > 0 {
		return functions.Do(s.patchVolume("give up adding "+spelled(unwanted), func(volume *cstor.Volume) {
			s.aim(volume, without(goal, unwanted), unwanted)
		})), nil
	}
	if plan, held := pools.holdFor(lacking, goal, "No replica is added until each new pool in spec.policy.replicaPoolInfo is usable. To give up, "+cancelCure); held {
		return plan, nil
	}
	var changes []functions.Change
	for _, pool := range lacking {
		if old := s.replicas[pool]; old != nil {
			return functions.Plan{Wait: &functions.Wait{For: pool + " to destroy its old replica", Watch: []functions.Query{
				{Kind: cstor.Replicas, Namespace: old.Namespace, Fields: fields.OneTermEqualSelector("metadata.name", old.Name).String()},
			}}}, nil
		}
		changes = append(changes, s.createLaterReplica(pools.byName[pool]))
	}
	if len(s.goal) == 0 {
		return functions.Do(s.patchVolume("ask the target to admit "+spelled(added), func(volume *cstor.Volume) {
			s.aim(volume, goal, nil)
			volume.Spec.DesiredReplicationFactor = max(len(goal), s.volume.Spec.DesiredReplicationFactor)
		}).Announced("Scaling")), nil
	}
	return functions.Do(append(changes, s.arriveGrown(goal))...), nil
}

func (s *scaling) shrinkTo(goal []string, leaving string) functions.Plan {
	replica, spec, status := s.replicas[leaving], s.volume.Spec, s.volume.Status
	// The user wants this pool again. The target's first step in a scale-down is to lower the replication
	// factor, so until it has, the request can be withdrawn.
	if slices.Contains(s.wanted, leaving) && alive(replica) && status.Members.Has(replica.Spec.ID) && spec.ReplicationFactor > len(goal) {
		return functions.Do(s.patchVolume("keep the replica on "+leaving+" after all", func(volume *cstor.Volume) {
			s.aim(volume, s.current, nil)
			volume.Spec.Members = status.Members
		}))
	}
	if doubtful := s.untrusted(goal); len(doubtful) > 0 {
		plan := s.awaitTarget("the target to trust the replicas that stay")
		plan.Findings = []functions.Finding{functions.Warn("ScalingHeld", "The replica on %s is kept, since those on %s are missing or not yet known "+
			"to the target. Let them finish rebuilding, or %s", leaving, spelled(doubtful), cancelCure).Once(leaving)}
		return plan
	}
	staying := map[cstor.ReplicaID]string{}
	for _, pool := range goal {
		id := s.replicas[pool].Spec.ID
		staying[id] = spec.Members.Known[id]
	}
	switch {
	case len(spec.Members.Known) > len(staying)+1:
		return stall("ScalingRefused", "unlisted replicas", "The target knows %d replicas, but the claim only those on %s, so dropping %s would drop others too. "+
			"First %s; then add the others to status.poolInfo and spec.policy.replicaPoolInfo in one edit",
			len(spec.Members.Known), spelled(s.current), leaving, cancelCure)
	case len(s.goal) == 0 || !maps.Equal(spec.Members.Known, staying):
		return functions.Do(s.patchVolume("ask the target to let go of "+leaving, func(volume *cstor.Volume) {
			s.aim(volume, goal, []string{leaving})
			volume.Spec.Members.Known = staying
			listen(volume)
		}).Announced("Scaling"))
	case len(status.Members.Known) > len(staying):
		return s.awaitTarget("the target to let go of " + leaving)
	case alive(replica):
		return functions.Do(functions.Delete(cstor.Replicas, replica, "the target has let go of this replica").Routinely(), s.arrive(goal))
	default:
		return functions.Do(s.arrive(goal))
	}
}
