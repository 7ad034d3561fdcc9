package nodemaintenance

import (
	"context"
	"iter"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/queue"
)

// waitingFor is the prefix of a queued request's message. What it waits for follows.
const waitingFor = "Waiting for a slot: "

// maxSingleReads is the most objects that one decision gets one by one, for one purpose. For more, a list is faster.
const maxSingleReads = 16

// queueRows lists all requests in one consistent snapshot. If the CRD has our printer columns it reads Table
// rows, which are much smaller than whole objects.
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

// decideQueue admits requests. It is safe on any number of replicas at once, with no lock or leader.
//
// Admission takes two writes. The first sets the request's condition SlotClaimed. The second admits it, and is
// decided from a later list, in which all SlotClaimed and all admitted requests must fit the limits together.
// It has the resourceVersion from that list as its precondition. So of any two admissions, the one decided
// from the later list saw the other as claimed or admitted, and counted it.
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
	return plan.Otherwise("no request to admit"), err
}

// verdict is the status that the queue has decided on for one request.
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
	// A request may be SlotClaimed and yet not fit. Until its condition is removed, another replica could
	// still admit it from an older list, so admit nothing in this decision.
	surplus := slices.ContainsFunc(left, slotClaimed)
	for _, r := range fitting {
		if !slotClaimed(r) {
			claiming := reportOn(r, api.Pending, "Claiming a slot")
			claiming.slotClaimed = true
			tell(r, claiming)
		} else if !surplus {
			tell(r, reportOn(r, api.Scheduled, "Admitted"))
		}
	}
	for _, r := range nodeless {
		tell(r, unfitReport(r, missingNode(r)))
	}
	watchNodes := false
	for _, r := range left {
		obstacle, liftedByNodes, err := m.anyObstacle(ctx, view, r.Spec.NodeName)
		if err != nil {
			return functions.Plan{}, err
		}
		tell(r, reportOn(r, api.Pending, waitingFor+obstacle))
		watchNodes = watchNodes || liftedByNodes
	}
	plan, err := s.store(ctx, view, verdicts)
	if watchNodes {
		plan.Wait = &functions.Wait{For: "nodes to become available", Watch: []functions.Query{api.NodeRows}, Matters: m.nodeChanged}
	}
	return plan, err
}

// storeUnusable is store for a config that cannot be used. Only the first request gets a Warning, so that a
// long queue does not flood the cluster with Events.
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

// store patches the status of each request whose verdict has changed. A request that was modified since the
// list is skipped, and the queue is requeued.
func (s settings) store(ctx context.Context, view functions.View, verdicts []verdict) (plan functions.Plan, _ error) {
	verdicts = slices.DeleteFunc(slices.Clone(verdicts), verdict.upToDate)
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
		if stall := barred(r, view.Now()); stall != nil {
			v.report = unfitReport(r, *stall)
		}
		for _, change := range v.changes(r, view.Now()) {
			plan.Changes = append(plan.Changes, change.Independently())
		}
	}
	return plan, nil
}

// upToDate reports whether the request's row already shows the verdict. A row lacks the message of Blocked, so
// a verdict that involves that condition never counts as up to date.
func (v verdict) upToDate() bool {
	r := v.request
	return v.phase == r.Phase() && v.message == r.Condition(api.ConditionReady).Message && v.slotClaimed == slotClaimed(r) &&
		len(v.stalls) == 0 && r.Condition(api.ConditionBlocked).Reason == ""
}

// readWhole returns the full object of each verdict's request, since a patch cannot be built from a row.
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

// slotClaimed reports whether the request has had the first of the two writes of admission.
func slotClaimed(r *api.NodeMaintenance) bool { return r.Is(api.ConditionClaimed) }
