package nodemaintenance

import (
	"context"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// release cleans up after the last holder has left. In order, it withdraws the request (Ready and Held become
// False), uncordons the node, unpauses the pool and removes the finalizer. If a requestor joins first, the
// withdrawal fails its resourceVersion precondition, and the later changes are not sent.
func (j job) release(ctx context.Context) (functions.Plan, error) {
	r := j.request
	plan := functions.Plan{Then: []functions.Ref{j.queueKey()}}
	admitted := r.Phase() != api.Pending
	if !r.Withdrawn() {
		withdrawal := reportOn(r, api.Pending, "Released: this request will not be Ready again")
		if withdrawal.withdrawn = true; admitted {
			withdrawal.phase = api.Cordon // From this phase, NVIDIA's operator would finish the release too.
		}
		plan.Changes = withdrawal.changes(r, j.now)
	}
	if r.Finalized() {
		// Unless this pass has released the node, the request may have left its cordon behind.
		n := functions.Nodes.Ref("", r.Spec.NodeName)
		if released := j.view.Outcome(functions.VerbPatch, n); !released.Tried || released.Refusal != nil {
			plan.Then = append(plan.Then, n)
		}
		return plan, nil
	}

	if admitted {
		n, err := j.readNode(ctx)
		if err != nil {
			return plan, err
		}
		if n != nil {
			plan.Changes = append(plan.Changes, uncordon(r, n))
			if mark := n.Labels[api.CordonedFor]; mark != "" && mark != string(r.UID) {
				plan.Then = append(plan.Then, functions.Nodes.Ref("", n.Name))
			}
		}
		unpause, err := j.releasePool(ctx)
		if err != nil {
			return plan, err
		}
		plan.Changes = append(plan.Changes, unpause...)
	}
	plan.Changes = append(plan.Changes, functions.Patch(api.Requests, r, "let the request go", func(r *api.NodeMaintenance) {
		r.Finalizers = slices.DeleteFunc(r.Finalizers, func(finalizer string) bool { return finalizer == api.Finalizer })
		delete(r.Annotations, api.WasUnschedulable)
		delete(r.Labels, api.PausedPoolLabel)
	}))
	return plan, nil
}
