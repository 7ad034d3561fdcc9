package nodemaintenance

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// longStall is when a stall fails the doctor. The alert ClusterfnMaintenanceStalled uses the same time.
const longStall = time.Hour

// backlog is what has not got on yet.
type backlog struct {
	queued int
	// stalled is the request that has been Blocked for longest, or nil.
	stalled    *api.NodeMaintenance
	stalledFor time.Duration
}

func readBacklog(ctx context.Context, view functions.View) (b backlog, _ error) {
	for object, err := range view.List(ctx, allRequests) {
		if err != nil {
			return b, err
		}
		r, err := functions.Decode[api.NodeMaintenance](object)
		if err != nil {
			return b, err
		}
		if r.Queued() {
			b.queued++
		}
		since := r.Condition(api.ConditionBlocked).Since()
		if age := view.Now().Sub(since); r.Is(api.ConditionBlocked) && !r.Finalized() && !since.IsZero() && age > b.stalledFor {
			b.stalled, b.stalledFor = r, age
		}
	}
	return b, nil
}

func measure(ctx context.Context, view functions.View) ([]functions.Gauge, error) {
	b, err := readBacklog(ctx, view)
	if err != nil {
		return nil, err
	}
	return []functions.Gauge{
		{Name: "maintenance_queued_requests", Help: "Requests that wait for a slot.", Value: float64(b.queued)},
		{Name: "maintenance_oldest_stall_seconds", Help: "How long the request that was Blocked first has been so, or 0.", Value: b.stalledFor.Seconds()},
	}, nil
}

func checkBacklog(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	b, err := readBacklog(ctx, view)
	if b.queued > 0 {
		findings = append(findings, functions.Note("Queue", "Requests that wait for a slot: %d", b.queued))
	}
	if b.stalled != nil {
		stall := functions.Note("Stalled", "%s has been Blocked for %s: %s", refOf(b.stalled), duration.HumanDuration(b.stalledFor), b.stalled.Condition(api.ConditionBlocked).Message)
		stall.Warning = b.stalledFor > longStall
		findings = append(findings, stall)
	}
	return findings, err
}
