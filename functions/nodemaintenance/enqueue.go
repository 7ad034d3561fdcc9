package nodemaintenance

import (
	"context"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
)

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
	all, err := listQueue(ctx, j.view)
	if err != nil {
		return "", err
	}
	m := l.roomBeside(all)
	// Where only the Nodes can tell that a limit is full, go by what the queue has told the others.
	othersWaitFor := func(obstacle string) bool {
		return slices.ContainsFunc(all, func(r *api.NodeMaintenance) bool {
			return r.Queued() && r.Condition(api.ConditionReady).Message == waitingFor+obstacle
		})
	}
	if l.parallelIsPercent() && othersWaitFor(l.parallelFull()) {
		m.maxBusy = 0
	}
	if l.limitsUnavailable() && othersWaitFor(l.unavailableFull()) {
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
