package noderollout

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// scalable are the kinds whose status counts their ready pods.
var scalable = map[string]functions.Kind{
	functions.Deployments.Name:            functions.Deployments,
	functions.ReplicaSets.Name:            functions.ReplicaSets,
	functions.StatefulSets.Name:           functions.StatefulSets,
	functions.ReplicationControllers.Name: functions.ReplicationControllers,
}

type scalableObject struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Replicas *int `json:"replicas"`
		// Selector is a plain map in a ReplicationController, and then has none of these fields.
		Selector metav1.LabelSelector `json:"selector"`
	} `json:"spec"`
	Status struct {
		Ready int `json:"readyReplicas"`
	} `json:"status"`
}

// workloadState is a workload as it is now. One that is gone wants no pod.
type workloadState struct {
	ready, wanted int
	// pods selects at least its pods.
	pods functions.Query
}

func (d *decision) readWorkload(ctx context.Context, owner rollout.Owner) (workloadState, error) {
	if known, found := d.workloads[owner]; found {
		return known, nil
	}
	kindName, namespace, name := owner.Split()
	state := workloadState{pods: functions.Query{Kind: functions.Pods, Namespace: namespace}}
	if kind, counted := scalable[kindName]; counted {
		object, err := functions.Get[scalableObject](ctx, d.view, kind.Ref(namespace, name))
		if err != nil {
			return state, err
		}
		if object != nil && object.DeletionTimestamp == nil {
			state.ready, state.wanted = object.Status.Ready, *cmp.Or(object.Spec.Replicas, new(1))
			state.pods.Labels = selectorText(&object.Spec.Selector)
		}
	} else {
		// An operator's own kind cannot be read, so it is taken to want the pods that it has.
		for p, err := range d.podsOf(ctx, owner, state.pods) {
			if err != nil {
				return state, err
			}
			state.wanted++
			if p.ready() {
				state.ready++
			}
		}
	}
	d.workloads[owner] = state
	return state, nil
}

// selectorText is empty, and so selects all, for a selector that the API server would not have stored.
func selectorText(from *metav1.LabelSelector) string {
	selector, err := metav1.LabelSelectorAsSelector(from)
	if err != nil {
		return ""
	}
	return selector.String()
}

// podsOf yields an owner's pods, but for those that are over or going.
func (d *decision) podsOf(ctx context.Context, owner rollout.Owner, among functions.Query) iter.Seq2[*pod, error] {
	return func(yield func(*pod, error) bool) {
		for p, err := range functions.Rows[pod](ctx, d.view, among, nil) {
			if err != nil {
				yield(nil, err)
				return
			}
			if own, _ := p.owner(); own == owner && !p.finished() && p.DeletionTimestamp == nil && !yield(p, nil) {
				return
			}
		}
	}
}

// needed is how many ready pods a workload must have. The pods of nodes that are still out of service do not count, or
// nodes that go at once would fail each other. The last of them to come back answers for all.
func (w *work) needed(workload rollout.Workload, now workloadState) int {
	needed := min(workload.Ready, now.wanted)
	for other, there := range w.elsewhere(workload.Owner) {
		request := w.requests[other.Name]
		if request != nil && request.HoldsSlot() {
			needed -= there.Here
		}
	}
	if w.takenByAnother() {
		needed -= workload.Here
	}
	return needed
}

// takenByAnother reports whether the rollout has given the node back, and another requestor keeps it out of service.
func (w *work) takenByAnother() bool {
	return w.Step == rollout.StepRecover && w.node.Labels[api.CordonedFor] != ""
}

// shortWorkload describes the first workload that lacks ready pods, or is empty.
func (w *work) shortWorkload(ctx context.Context, workloads []rollout.Workload) (string, error) {
	for _, workload := range workloads {
		now, err := w.readWorkload(ctx, workload.Owner)
		if err != nil {
			return "", err
		}
		if now.ready < w.needed(workload, now) {
			return fmt.Sprintf("%s has fewer than its %d ready pods", workload.Owner, min(workload.Ready, now.wanted)), nil
		}
	}
	return "", nil
}
