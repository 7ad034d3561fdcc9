package noderollout

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// requestName has a hash, so that it is not that of another requestor's request.
func (d *decision) requestName(node string) string {
	return rollout.HashedName(d.key.Name+"-"+node, node)
}

// holds reports whether the rollout, or its Job, keeps the node out of service.
func (w *work) holds() bool {
	return w.request != nil && !w.request.Ending() && w.request.HeldBy(w.request.Spec.RequestorID)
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
	// The end of the request is left to the rollout, since a Job may take any time.
	r.Annotations = map[string]string{api.NeverExpires: "true"}
	shape(r)
	w.do(functions.Create(api.Requests, r, "ask for node "+w.Name))
}

// shape sets all that the spec and the window decide of a request.
func (w *work) shape(r *api.NodeMaintenance) {
	metav1.SetMetaDataAnnotation(&r.ObjectMeta, api.NeverExpires, "true")
	alone := len(r.Joiners()) == 0 // Joiners count on the drain that they have joined.
	if alone {
		r.Spec.WaitForPodCompletion = w.rules.WaitForPodCompletion
	}
	if r.Spec.DrainSpec == nil && !w.gated() || r.Spec.DrainSpec != nil && alone {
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
	change := functions.Patch(api.Requests, w.request, "follow the rollout's drainSpec and window", w.shape)
	if change.Empty() || w.view.Outcome(change.Verb, change.Target).Tried {
		return false
	}
	w.do(change)
	return true
}

// holdForJob reports whether the Job holds the request, which then outlasts a release.
func (w *work) holdForJob() bool {
	summary := "hold node " + w.Name + " until its Job is over"
	if w.reboots() {
		summary = "close the request to joiners"
	}
	change := functions.Patch(api.Requests, w.request, summary, func(r *api.NodeMaintenance) { r.BeginWork(w.reboots()) })
	w.do(change)
	return change.Empty()
}

func (d *decision) reopen(r *api.NodeMaintenance) {
	d.do(functions.Patch(api.Requests, r, "end the Job's hold on node "+r.Spec.NodeName, (*api.NodeMaintenance).EndWork))
}

// leaveToPerson leaves a failed node's request for a person to release. One that was deleted in mid-Job would go with the Job's hold.
func (d *decision) leaveToPerson(r *api.NodeMaintenance) {
	if r.DeletionTimestamp == nil {
		d.reopen(r)
		return
	}
	d.do(functions.Patch(api.Requests, r, "keep the failed node "+r.Spec.NodeName+" until it is released again", (*api.NodeMaintenance).KeepForOwner))
}

// guard keeps a changed node cordoned until it is known to be healthy. A request that it files is only for the cordon,
// and so has no drain and no window.
func (w *work) guard() {
	r := w.request
	switch {
	case w.plans(api.Requests.Ref(w.namespace, w.requestName(w.Name))):
	case r == nil:
		w.file(func(r *api.NodeMaintenance) { r.BeginWork(w.reboots()) })
	case r.Ending() || !w.holdForJob():
	case w.uncordoned():
		w.report(functions.Warn("NodeUncordoned", "Node %s was uncordoned while its Job runs, or before it was found healthy. "+
			"It is cordoned and drained again. Find what has uncordoned it", w.Name))
		w.cordonAgain()
	}
}

// cordonAgain changes the request, since node-maintenance gets an event for that and none for a Node.
func (w *work) cordonAgain() {
	w.do(functions.Patch(api.Requests, w.request, "have node "+w.Name+" cordoned again", func(r *api.NodeMaintenance) {
		metav1.SetMetaDataAnnotation(&r.ObjectMeta, api.Recheck, w.node.ResourceVersion)
	}))
}

// uncordoned reports whether the node has lost the cordon of its request.
func (w *work) uncordoned() bool {
	return w.request.Annotations[api.WasUnschedulable] != "" && begun(w.request) && w.node != nil && !w.node.Spec.Unschedulable
}

// leaveNode gives the node back. It reports true once that is uncordoned, or only others hold it.
func (w *work) leaveNode() bool {
	r := w.request
	if r == nil || r.Finalized() || !w.holds() && !r.Ending() {
		return true
	}
	w.enterPhase(rollout.Releasing, "")
	if w.holds() {
		w.leaveRequest(r)
	} else {
		w.expectAnswer()
	}
	return false
}

// leaveRequest deletes the request. If joiners would keep it in the queue, it first frees them of the rollout's window.
func (d *decision) leaveRequest(r *api.NodeMaintenance) {
	switch {
	case r.AtWork() || r.DeletionTimestamp != nil:
		d.reopen(r)
	case len(r.Joiners()) > 0 && !begun(r) && r.Annotations[api.AdmitBy] != "":
		d.do(functions.Patch(api.Requests, r, "lift the window for the joiners", func(r *api.NodeMaintenance) { delete(r.Annotations, api.AdmitBy) }))
	default:
		d.do(functions.Delete(api.Requests, r, "release node "+r.Spec.NodeName).Routinely())
	}
}
