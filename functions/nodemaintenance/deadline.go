package nodemaintenance

import (
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// barred returns what keeps a whole request from being admitted, whatever the limits, or nil.
func barred(r *api.NodeMaintenance, now time.Time) *functions.Finding {
	if _, err := r.Rules(); err != nil {
		return new(invalidSpec(err))
	}
	if _, err := r.AdmitBy(); err != nil {
		return new(invalidSpec(err))
	}
	if r.TooLate(now) {
		return new(tooLate(r))
	}
	return nil
}

func tooLate(r *api.NodeMaintenance) functions.Finding {
	return functions.Warn(api.TooLate, "The request was to be admitted by %s, and was not. Delete it, or move or remove its annotation %s", r.Annotations[api.AdmitBy], api.AdmitBy)
}

// missedItsTime reports whether a request was admitted in time, but had not got as far as the cordon when that time
// passed, as after a crash or behind a busy MachineConfigPool.
func (j job) missedItsTime(n *node) bool {
	r := j.request
	return r.Phase() == api.Scheduled && r.TooLate(j.now) && n.Labels[api.CordonedFor] != string(r.UID)
}

// giveSlotBack returns such a request to Pending. One that may have paused a pool keeps its slot, since only the
// release of an admitted request unpauses.
func (j job) giveSlotBack() functions.Plan {
	r := j.request
	if r.Labels[api.PausedPoolLabel] != "" {
		return unfitReport(r, tooLate(r)).plan(r, j.now)
	}
	plan := reportOn(r, api.Pending, unfitMessage, tooLate(r)).plan(r, j.now)
	forget := functions.Patch(api.Requests, r, "forget the node's state", func(r *api.NodeMaintenance) { delete(r.Annotations, api.WasUnschedulable) })
	plan.Changes = append([]functions.Change{forget}, plan.Changes...)
	plan.Then = []functions.Ref{functions.Nodes.Ref("", r.Spec.NodeName), j.queueKey()}
	return plan
}
