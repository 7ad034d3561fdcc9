package cstor

import (
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
)

// Placement is where a claim wants its replicas, and where it reports them.
type Placement struct {
	Bound           bool
	Wanted, Current []string
}

// Placement returns the claim's pool lists.
func (c *Claim) Placement() Placement {
	return Placement{Bound: c.Status.Phase == Bound, Wanted: c.Spec.Policy.Pools.Names(), Current: c.Status.Pools}
}

// Scaling is the webhook's idea of it: the two lists differ in length.
func (p Placement) Scaling() bool { return len(p.Wanted) != len(p.Current) }

// NeedsCorrection is true of a bound claim whose list, as a user left it, makes the webhook refuse other writes.
func (p Placement) NeedsCorrection() bool { return p.Bound && Admit(p, p) != nil }

// Admit returns why OpenEBS's webhook would refuse an update, or nil. The webhook judges the lists
// in every update, even one that changes only a label or a finalizer.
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
