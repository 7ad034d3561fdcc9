package cstor

import (
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
)

// Placement holds a claim's two pool lists: Wanted is spec.policy.replicaPoolInfo, and Current is
// status.poolInfo.
type Placement struct {
	Bound           bool
	Wanted, Current []string
}

// Placement returns the claim's pool lists.
func (c *Claim) Placement() Placement {
	return Placement{Bound: c.Status.Phase == Bound, Wanted: c.Spec.Policy.Pools.Names(), Current: c.Status.Pools}
}

// Scaling reports whether OpenEBS's webhook considers the claim to be scaling: the two lists differ in length.
func (p Placement) Scaling() bool { return len(p.Wanted) != len(p.Current) }

// NeedsCorrection reports whether a bound claim's lists are such that the webhook refuses every update that
// leaves them as they are.
func (p Placement) NeedsCorrection() bool { return p.Bound && Admit(p, p) != nil }

// Admit returns why OpenEBS's webhook would refuse an update, or nil. The webhook validates the lists on every
// update, even one that changes only a label or a finalizer.
func Admit(before, after Placement) error {
	wanted := sets.New(after.Wanted...)
	mayDrop := 0
	if len(after.Wanted) < len(before.Current) {
		mayDrop = 1
	}
	switch {
	case !before.Bound && !after.Bound && len(after.Wanted) != len(before.Current):
		return errors.New("a claim that stays unbound cannot list other pools than it reports")
	case len(slices.DeleteFunc(slices.Clone(before.Current), wanted.Has)) > mayDrop:
		return errors.New("the list swaps a pool, or drops several")
	case before.Scaling() && len(after.Wanted) != len(before.Wanted):
		return errors.New("the list cannot change its length until scaling is over")
	case wanted.Len() < len(after.Wanted) || sets.New(after.Current...).Len() < len(after.Current):
		return errors.New("a pool is named twice")
	default:
		return nil
	}
}
