package nodemaintenance

import (
	"context"
	"errors"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// heldNodes warns of each node that only this function would give back.
func heldNodes(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	requests, err := functions.List[api.NodeMaintenance](ctx, view, allRequests)
	if err != nil && !errors.Is(err, functions.ErrKindNotServed) {
		return nil, err
	}
	held := map[string]bool{}
	for _, r := range requests {
		switch {
		case r.HoldsSlot():
			held[r.Spec.NodeName] = true
			findings = append(findings, functions.Warn("NodeHeld", "Node %s is held for %s. Let that work end, or run clusterfn maintenance release %[1]s", r.Spec.NodeName, refOf(r)))
		case r.HasFinalizer():
			findings = append(findings, functions.Note("Finalizer", "%s keeps the finalizer %s. Delete the request first", refOf(r), api.Finalizer))
		}
	}
	cordoned, err := functions.List[node](ctx, view, functions.Query{Kind: functions.Nodes, Labels: api.CordonedFor})
	for _, n := range cordoned {
		if !held[n.Name] {
			findings = append(findings, functions.Warn("NodeHeld", "Node %s is cordoned for a request that has gone. Run clusterfn sweep node-maintenance", n.Name))
		}
	}
	return findings, err
}
