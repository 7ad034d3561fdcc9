package nodemaintenance

import (
	"context"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
)

// longQueue is how many requests a new one looks at before it takes their word that a limit is full.
// They fit on one page, so a filing costs the same however long the queue is.
const longQueue = 200

// enqueue readies a pending request for the queue.
func (j job) enqueue(ctx context.Context) (plan functions.Plan, err error) {
	r := j.request
	var n *node
	if !ownedByNode(r) || r.Unfit() {
		if n, err = j.readNode(ctx); err != nil {
			return plan, err
		} else if n == nil {
			plan = j.awaitNode()
			plan.Changes = append(plan.Changes, protect(r, nil)...)
			return plan, nil
		}
	}
	_, invalid := r.Rules()
	if invalid != nil {
		plan = unfitReport(r, invalidSpec(invalid)).plan(r, j.now)
	} else if r.Unfit() {
		plan = reportOn(r, api.Pending, "Waiting for a slot").plan(r, j.now)
	}
	// The finalizer puts the request in the queue, so it follows a status that keeps it out.
	if plan.Changes = append(plan.Changes, protect(r, n)...); invalid == nil && len(plan.Changes) == 0 {
		return j.wait(ctx)
	}
	if claimed(r) {
		plan.Then = []functions.Ref{j.queueKey()} // Its slot may be free for another now.
	}
	return plan, nil
}

// wait hands a queued request to the queue's pass, unless it is plainly behind a full limit.
// Whatever lifts that limit brings on a pass of its own, which will list this request.
func (j job) wait(ctx context.Context) (plan functions.Plan, _ error) {
	r := j.request
	message := r.Condition(api.ConditionReady).Message
	if !strings.HasPrefix(message, waitingFor) && !claimed(r) && !j.view.Sweeping() {
		obstacle, err := j.plainObstacle(ctx)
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

// plainObstacle names what keeps the request out, if that shows without a list of Nodes.
func (j job) plainObstacle(ctx context.Context) (string, error) {
	l, err := j.readLimits(ctx, j.view)
	if err != nil || l.unusable != nil {
		return "", err
	}
	var seen []*api.NodeMaintenance
	var parallelFull, unavailableFull bool // As the queue has told other requests.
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
	// Take the queue's word where the Nodes, or the requests that were not read, would be needed.
	m := l.roomBeside(seen)
	if parallelFull && (l.parallelIsPercent() || len(seen) >= longQueue) {
		m.maxBusy = 0
	}
	if unavailableFull {
		m.maxDown = 0
	}
	obstacle, liftedByNodes := m.obstacle(j.request.Spec.NodeName)
	if liftedByNodes {
		// A node that is down already needs no headroom.
		if n, err := functions.Get[nodeHealth](ctx, j.view, nodes.Ref("", j.request.Spec.NodeName)); n == nil || n.down() {
			return "", err
		}
	}
	return obstacle, nil
}
