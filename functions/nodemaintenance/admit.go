package nodemaintenance

import (
	"context"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/queue"
)

// decideQueue admits requests, on any number of replicas at once and with no lock.
//
// A request first claims a slot. It is admitted only from a later list in which all claims, and
// all work in progress, fit the limits, by a write that fails if the request has changed since.
// So of any two admissions, the one with the later list has counted the other.
func (s settings) decideQueue(ctx context.Context, view functions.View, key functions.Ref) (plan functions.Plan, _ error) {
	if key != s.queueKey() {
		return plan, nil
	}
	all, err := functions.List[api.NodeMaintenance](ctx, view, allRequests)
	if err != nil {
		return plan, err
	}
	if waiting := queue.Order(all, view.Now()); len(waiting) > 0 {
		plan, err = s.admit(ctx, view, all, waiting)
	}
	for _, r := range all {
		if r.HoldsSlot() && view.Outcome(functions.VerbPatchStatus, refOf(r)).Tried {
			plan.Then = append(plan.Then, refOf(r))
		}
	}
	return plan, err
}

func (s settings) admit(ctx context.Context, view functions.View, all, waiting []*api.NodeMaintenance) (plan functions.Plan, _ error) {
	store := func(r *api.NodeMaintenance, p report) {
		for _, change := range p.changes(r, view.Now()) {
			plan.Changes = append(plan.Changes, change.Independently())
		}
	}
	l, err := s.readLimits(ctx, view)
	if err != nil {
		return plan, err
	}
	if l.unusable != nil {
		for _, r := range waiting {
			store(r, reportOn(r, api.Pending, "Waiting for a usable MaintenanceOperatorConfig", l.unusable...))
		}
		// One Warning serves the whole queue, whatever its length.
		plan.Findings = []functions.Finding{l.unusable[0].On(api.Requests, waiting[0])}
		return plan, nil
	}
	m, err := l.measure(ctx, view, all)
	if err != nil {
		return plan, err
	}

	fitting, left, nodeless, err := m.fill(ctx, view, waiting)
	if err != nil {
		return plan, err
	}
	// A surplus claim may be admitted from an older list until its revocation is stored.
	surplus := slices.ContainsFunc(left, claimed)
	for _, r := range fitting {
		if !claimed(r) {
			claim := reportOn(r, api.Pending, "Claiming a slot")
			claim.claimed = true
			store(r, claim)
		} else if !surplus {
			store(r, reportOn(r, api.Scheduled, "Admitted"))
		}
	}
	for _, r := range nodeless {
		store(r, unfitReport(r, missingNode(r)))
	}
	for _, r := range left {
		obstacle, liftedByNodes := m.obstacle(r.Spec.NodeName)
		store(r, reportOn(r, api.Pending, "Waiting for a slot: "+obstacle))
		if liftedByNodes {
			plan.Wait = &functions.Wait{For: "nodes to become available", Watch: []functions.Query{allNodes}, Matters: m.nodeChanged}
		}
	}
	return plan, nil
}

func claimed(r *api.NodeMaintenance) bool { return r.Is(api.ConditionClaimed) }

// fill gives the room to the claims in order, and then to the others. One that does not fit holds up none behind it.
func (m *room) fill(ctx context.Context, view functions.View, waiting []*api.NodeMaintenance) (fitting, left, nodeless []*api.NodeMaintenance, _ error) {
	claims := slices.DeleteFunc(slices.Clone(waiting), func(r *api.NodeMaintenance) bool { return !claimed(r) })
	for _, r := range slices.Concat(claims, slices.DeleteFunc(slices.Clone(waiting), claimed)) {
		if obstacle, _ := m.obstacle(r.Spec.NodeName); obstacle != "" {
			left = append(left, r)
			continue
		}
		if !claimed(r) {
			if n, err := view.Get(ctx, nodes.Ref("", r.Spec.NodeName)); err != nil {
				return nil, nil, nil, err
			} else if n == nil {
				nodeless = append(nodeless, r)
				continue
			}
		}
		m.take(r.Spec.NodeName)
		fitting = append(fitting, r)
	}
	return fitting, left, nodeless, nil
}
