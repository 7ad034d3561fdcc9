package noderollout

import (
	"context"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

func (s settings) measure(ctx context.Context, view functions.View) ([]functions.Gauge, error) {
	all, err := functions.List[rollout.Stored](ctx, view, functions.Query{Kind: rollout.Kind, Namespace: s.namespace})
	if err != nil {
		return nil, err
	}
	var blocked, halted, nodesLeft, nodesFailed float64
	for _, r := range all {
		switch state, _ := r.State(); {
		case state == rollout.Blocked:
			blocked++
		case state.Stuck():
			halted++
		}
		totals := r.Status.Totals()
		nodesLeft += float64(totals.Nodes - totals.Finished())
		for _, n := range r.Status.Nodes {
			if failed(n) {
				nodesFailed++
			}
		}
	}
	return []functions.Gauge{
		{Name: "rollouts_blocked", Help: "Rollouts that are Blocked.", Value: blocked},
		{Name: "rollouts_halted", Help: "Rollouts that are Halted, or whose spec is invalid.", Value: halted},
		{Name: "rollout_nodes_left", Help: "Nodes that are neither done nor skipped, over all rollouts.", Value: nodesLeft},
		{Name: "rollout_nodes_failed", Help: "Nodes that have failed, over all rollouts.", Value: nodesFailed},
	}, nil
}
