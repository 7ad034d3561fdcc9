// Package queue orders the requests that wait for a slot.
package queue

import (
	"cmp"
	"slices"
	"time"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// maxQueueAge is the age after which a request is ordered by age alone.
const maxQueueAge = 30 * time.Minute

// Order returns the requests that wait for a slot, the next to be admitted first.
//
// Requestors that already have a slot go first, so that they finish their rollout, and then those with the
// fewest requests waiting. To prevent starvation, a request older than maxQueueAge goes before both.
func Order(all []*api.NodeMaintenance, now time.Time) (waiting []*api.NodeMaintenance) {
	working, backlog := map[string]bool{}, map[string]int{}
	for _, r := range all {
		if r.HoldsSlot() {
			working[r.Spec.RequestorID] = true
		} else if r.Queued() {
			waiting = append(waiting, r)
			backlog[r.Spec.RequestorID]++
		}
	}
	rank := func(r *api.NodeMaintenance) int {
		switch {
		case now.Sub(r.CreationTimestamp.Time) > maxQueueAge:
			return 0
		case working[r.Spec.RequestorID]:
			return backlog[r.Spec.RequestorID]
		default:
			return len(all) + backlog[r.Spec.RequestorID]
		}
	}
	slices.SortFunc(waiting, func(a, b *api.NodeMaintenance) int {
		return cmp.Or(
			cmp.Compare(rank(a), rank(b)), a.CreationTimestamp.Compare(b.CreationTimestamp.Time),
			cmp.Compare(a.Spec.NodeName, b.Spec.NodeName), cmp.Compare(a.Spec.RequestorID, b.Spec.RequestorID),
			cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return waiting
}
