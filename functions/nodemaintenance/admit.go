package nodemaintenance

import (
	"context"
	"iter"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/queue"
)

// waitingFor starts the message of a request that the limits keep out. The obstacle follows.
const waitingFor = "Waiting for a slot: "

// maxSingleReads is how many requests are read one by one. For more, a list is quicker.
const maxSingleReads = 32

// queueRows reads the requests in one snapshot, abridged where the CRD allows it.
func queueRows(ctx context.Context, view functions.View) iter.Seq2[*api.NodeMaintenance, error] {
	return functions.Rows(ctx, view, functions.Query{Kind: api.Requests, Columns: api.RowColumns}, api.FromRow)
}

func listQueue(ctx context.Context, view functions.View) (all []*api.NodeMaintenance, _ error) {
	for r, err := range queueRows(ctx, view) {
		if err != nil {
			return nil, err
		}
		all = append(all, r)
	}
	return all, nil
}

// decideQueue admits requests, on any number of replicas at once and with no lock.
//
// A request first claims a slot. It is admitted only from a later list in which all claims, and
// all work in progress, fit the limits, by a write that fails if the request has changed since.
// So of any two admissions, the one with the later list has counted the other.
func (s settings) decideQueue(ctx context.Context, view functions.View, key functions.Ref) (plan functions.Plan, _ error) {
	if key != s.queueKey() {
		return s.decideForeignConfig(ctx, view)
	}
	all, err := listQueue(ctx, view)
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

// verdict is what the queue has to say to one request.
type verdict struct {
	request *api.NodeMaintenance
	report
}

func (s settings) admit(ctx context.Context, view functions.View, all, waiting []*api.NodeMaintenance) (functions.Plan, error) {
	var verdicts []verdict
	tell := func(r *api.NodeMaintenance, p report) { verdicts = append(verdicts, verdict{r, p}) }
	l, err := s.readLimits(ctx, view)
	if err != nil {
		return functions.Plan{}, err
	}
	if l.unusable != nil {
		for _, r := range waiting {
			tell(r, reportOn(r, api.Pending, "Waiting for a usable MaintenanceOperatorConfig", l.unusable...))
		}
		return s.storeUnusable(ctx, view, verdicts)
	}
	m, err := l.measure(ctx, view, all)
	if err != nil {
		return functions.Plan{}, err
	}

	fitting, left, nodeless, err := m.fill(ctx, view, waiting)
	if err != nil {
		return functions.Plan{}, err
	}
	// A surplus claim may be admitted from an older list until its revocation is stored.
	surplus := slices.ContainsFunc(left, claimed)
	for _, r := range fitting {
		if !claimed(r) {
			claim := reportOn(r, api.Pending, "Claiming a slot")
			claim.claimed = true
			tell(r, claim)
		} else if !surplus {
			tell(r, reportOn(r, api.Scheduled, "Admitted"))
		}
	}
	for _, r := range nodeless {
		tell(r, unfitReport(r, missingNode(r)))
	}
	watchNodes := false
	for _, r := range left {
		obstacle, liftedByNodes := m.obstacle(r.Spec.NodeName)
		tell(r, reportOn(r, api.Pending, waitingFor+obstacle))
		watchNodes = watchNodes || liftedByNodes
	}
	plan, err := s.store(ctx, view, verdicts)
	if watchNodes {
		plan.Wait = &functions.Wait{For: "nodes to become available", Watch: []functions.Query{nodeRows}, Matters: m.nodeChanged}
	}
	return plan, err
}

// storeUnusable adds one Warning for the whole queue, whatever its length.
func (s settings) storeUnusable(ctx context.Context, view functions.View, verdicts []verdict) (functions.Plan, error) {
	first, err := functions.Get[api.NodeMaintenance](ctx, view, refOf(verdicts[0].request))
	if err != nil {
		return functions.Plan{}, err
	}
	plan, err := s.store(ctx, view, verdicts)
	if first != nil {
		plan.Findings = []functions.Finding{verdicts[0].stalls[0].On(api.Requests, first)}
	}
	return plan, err
}

// store writes the verdicts that are news, each under the version that the queue's list showed.
func (s settings) store(ctx context.Context, view functions.View, verdicts []verdict) (plan functions.Plan, _ error) {
	verdicts = slices.DeleteFunc(slices.Clone(verdicts), verdict.known)
	whole, err := readWhole(ctx, view, verdicts)
	if err != nil {
		return plan, err
	}
	for _, v := range verdicts {
		r := whole[refOf(v.request)]
		if r == nil || r.ResourceVersion != v.request.ResourceVersion {
			plan.Then = []functions.Ref{s.queueKey()}
			continue
		}
		if _, err := r.Rules(); err != nil {
			v.report = unfitReport(r, invalidSpec(err))
		}
		for _, change := range v.changes(r, view.Now()) {
			plan.Changes = append(plan.Changes, change.Independently())
		}
	}
	return plan, nil
}

// known reports whether the request's row shows the verdict already. A row has no stall's message.
func (v verdict) known() bool {
	r := v.request
	return v.phase == r.Phase() && v.message == r.Condition(api.ConditionReady).Message && v.claimed == claimed(r) &&
		len(v.stalls) == 0 && r.Condition(api.ConditionBlocked).Reason == ""
}

func readWhole(ctx context.Context, view functions.View, verdicts []verdict) (_ map[functions.Ref]*api.NodeMaintenance, err error) {
	whole := map[functions.Ref]*api.NodeMaintenance{}
	if len(verdicts) > maxSingleReads && verdicts[0].request.Abridged() {
		all, err := functions.List[api.NodeMaintenance](ctx, view, allRequests)
		for _, r := range all {
			whole[refOf(r)] = r
		}
		return whole, err
	}
	for _, v := range verdicts {
		ref := refOf(v.request)
		if !v.request.Abridged() {
			whole[ref] = v.request
		} else if whole[ref], err = functions.Get[api.NodeMaintenance](ctx, view, ref); err != nil {
			return nil, err
		}
	}
	return whole, nil
}

func claimed(r *api.NodeMaintenance) bool { return r.Is(api.ConditionClaimed) }
