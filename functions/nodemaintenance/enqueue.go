package nodemaintenance

import (
	"context"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// longQueue is how many rows quickObstacle reads before it trusts the other requests' messages that a limit is
// reached. Beyond that, the cost of a new request does not grow with the queue.
const longQueue = 32

// enqueue validates a Pending request, and gives it the finalizer that puts it in the queue.
func (j job) enqueue(ctx context.Context) (plan functions.Plan, err error) {
	r := j.request
	var n *node
	if !ownedByNode(r) || r.Unfit() {
		if n, err = j.readNode(ctx); err != nil {
			return plan, err
		} else if n == nil {
			plan = j.awaitNode()
			plan.Changes = append(plan.Changes, addFinalizerAndOwner(r, nil)...)
			return plan, nil
		}
	}
	stall := barred(r, j.now)
	if stall != nil {
		plan = unfitReport(r, *stall).plan(r, j.now)
	} else if r.Unfit() {
		plan = reportOn(r, api.Pending, "Waiting for a slot").plan(r, j.now)
	}
	// The finalizer makes the request count as queued. So it is added after the status patch, which may mark
	// the request as unfit for the queue.
	if plan.Changes = append(plan.Changes, addFinalizerAndOwner(r, n)...); stall == nil && len(plan.Changes) == 0 {
		return j.wait(ctx)
	}
	if slotClaimed(r) {
		plan.Then = []functions.Ref{j.queueKey()} // Its slot may be free for another now.
	}
	return plan, nil
}

// wait requeues the queue's key for a queued request, unless a cheap check shows that a limit is reached.
// Skipping that is safe: whatever frees a slot reconciles the queue, which then lists this request.
func (j job) wait(ctx context.Context) (plan functions.Plan, _ error) {
	r := j.request
	message := r.Condition(api.ConditionReady).Message
	if !strings.HasPrefix(message, waitingFor) && !slotClaimed(r) && !j.view.Sweeping() {
		obstacle, err := j.quickObstacle(ctx)
		if err != nil {
			return plan, err
		}
		if obstacle != "" {
			message = waitingFor + obstacle
		}
	}
	told := strings.HasPrefix(message, waitingFor)
	if told {
		plan = reportOn(r, api.Pending, message).plan(r, j.now)
	}
	if !told || j.view.Sweeping() {
		plan.Then = []functions.Ref{j.queueKey()}
	}
	return plan, nil
}

// quickObstacle returns what keeps the request from a slot, if that can be told without listing Nodes.
// Otherwise it returns "".
func (j job) quickObstacle(ctx context.Context) (string, error) {
	l, err := j.readLimits(ctx, j.view)
	if err != nil || l.unusable != nil {
		return "", err
	}
	var seen []*api.NodeMaintenance
	var parallelFull, unavailableFull bool // According to the messages of other queued requests.
	for r, err := range queueRows(ctx, j.view) {
		if err != nil {
			return "", err
		}
		if r.Queued() {
			told := strings.TrimPrefix(r.Condition(api.ConditionReady).Message, waitingFor)
			parallelFull, unavailableFull = parallelFull || told == l.parallelFull(), unavailableFull || told == l.unavailableFull()
		}
		if seen = append(seen, r); len(seen) >= longQueue && (parallelFull || unavailableFull) {
			break
		}
	}
	// Trust those messages where a check would need the Nodes, or requests that were not read.
	m := l.optimisticCapacity(seen)
	if parallelFull && (l.parallelIsPercent() || len(seen) >= longQueue) {
		m.maxBusy = 0
	}
	if unavailableFull {
		m.maxDown = 0
	}
	obstacle, liftedByNodes := m.obstacle(j.request.Spec.NodeName)
	if liftedByNodes {
		// A node that is already unavailable adds nothing to maxUnavailable, so its request may fit.
		if n, err := functions.Get[api.NodeHealth](ctx, j.view, functions.Nodes.Ref("", j.request.Spec.NodeName)); n == nil || n.Unavailable() {
			return "", err
		}
	}
	return obstacle, nil
}
