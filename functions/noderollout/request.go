package noderollout

import (
	"cmp"
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

const noAnswerYet = "No word from node-maintenance yet"

// requestName has a hash, so that it is not that of another requestor's request.
func (d *decision) requestName(node string) string {
	return rollout.HashedName(d.key.Name+"-"+node, node)
}

// prepare gets a node that has had no Job yet as far as Ready for maintenance, or gives it up.
func (w *work) prepare(ctx context.Context) error {
	if w.Job == "" && w.rules != nil {
		w.Version = w.rules.Version
	}
	switch {
	case w.unwanted() || !w.holds() && !w.open():
		w.release()
	case w.request == nil:
		w.enterPhase(rollout.Queued, noAnswerYet)
		w.file(w.shape)
	case !w.holds():
		w.enterPhase(rollout.Queued, "Someone has released its request. It files another once that has gone")
	case !begun(w.request) && !w.open():
		// The entry stays as it is: if the drain begins first, this fails its precondition, and the node is finished.
		w.leaveRequest(w.request)
	default:
		if reshaping := w.reshape(); w.request.Is(api.ConditionReady) && !reshaping {
			return w.start(ctx)
		}
		phase := rollout.Queued
		if w.request.HoldsSlot() {
			phase = rollout.Draining
		}
		w.enterPhase(phase, "%.300s", cmp.Or(w.request.Detail(), noAnswerYet))
	}
	return nil
}

func (w *work) unwanted() bool {
	if w.node == nil || w.ending() {
		return true
	}
	return w.rules != nil && (!w.rules.Selector.Matches(labels.Set(w.node.Labels)) || w.rules.Mark.On(w.node.Labels))
}

// begun reports whether the request's drain may have started.
func begun(r *api.NodeMaintenance) bool {
	return r.Phase() != api.Pending && r.Phase() != api.Scheduled
}

// file creates the node's request. It never joins another requestor's, whose work a Job or a reboot could break.
func (w *work) file(shape func(*api.NodeMaintenance)) {
	r := &api.NodeMaintenance{
		ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: w.requestName(w.Name), Labels: w.label()},
		Spec:       api.Spec{RequestorID: rollout.RequestorID(w.key.Name), NodeName: w.Name},
	}
	shape(r)
	w.do(functions.Create(api.Requests, r, "ask for node "+w.Name))
}

// neverExpire leaves the end of the request to the rollout, since a Job may take any time.
func neverExpire(r *api.NodeMaintenance) {
	metav1.SetMetaDataAnnotation(&r.ObjectMeta, api.NeverExpires, "true")
}

// shape sets all that the spec and the window decide of a request.
func (w *work) shape(r *api.NodeMaintenance) {
	neverExpire(r)
	if len(r.Spec.AdditionalRequestors) == 0 || r.Spec.DrainSpec == nil { // Joiners count on the drain that they have joined.
		r.Spec.DrainSpec = w.rules.DrainSpec
	}
	switch {
	case begun(r):
	case w.windowChange.IsZero():
		delete(r.Annotations, api.AdmitBy)
	default:
		r.Annotations[api.AdmitBy] = w.windowChange.Format(time.RFC3339)
	}
}

// reshape passes an edit of the spec on to the request, and reports whether it does. It tries once in a pass, so that
// a webhook which undoes the edit does not hold the node for ever.
func (w *work) reshape() bool {
	if w.rules == nil {
		return false
	}
	change := functions.Patch(api.Requests, w.request, "follow the rollout's drainSpec and window", w.shape)
	if change.Empty() || w.view.Outcome(change.Verb, change.Target).Tried {
		return false
	}
	w.do(change)
	return true
}

// leaveRequest deletes the request. If joiners would keep it in the queue, it first frees them of the rollout's window.
func (d *decision) leaveRequest(r *api.NodeMaintenance) {
	if len(r.Spec.AdditionalRequestors) > 0 && !begun(r) && r.Annotations[api.AdmitBy] != "" {
		d.do(functions.Patch(api.Requests, r, "lift the window for the joiners", func(r *api.NodeMaintenance) { delete(r.Annotations, api.AdmitBy) }))
		return
	}
	d.do(functions.Delete(api.Requests, r, "release node "+r.Spec.NodeName).Routinely())
}
