package noderollout

import (
	"context"
	"maps"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// jobRetention is how long a Job is kept for its log.
const jobRetention = 7 * 24 * time.Hour

// releaseStrays deletes the requests that the status does not list, as a replica that froze may create one. If a Job
// was started under such a request, the rollout has lost its status or its finalizer. Then the node's state is not
// known, and a person must decide.
func (d *decision) releaseStrays(ctx context.Context) error {
	for _, node := range slices.Sorted(maps.Keys(d.requests)) {
		r := d.requests[node]
		if d.inProgress(node) || r.DeletionTimestamp != nil {
			continue
		}
		jobs, err := functions.List[batchv1.Job](ctx, d.view, functions.Query{
			Kind: functions.Jobs, Namespace: d.namespace, Labels: labels.Set{requestLabel: string(r.UID)}.String(),
		})
		if err != nil {
			return err
		}
		if slices.ContainsFunc(jobs, started) || r.Is(api.ConditionFailed) {
			d.report(functions.Warn("OrphanRequest", "The rollout %s no longer follows its work on node %s, which stays cordoned. "+
				"Check the node, and then run clusterfn maintenance release %[2]s --requestor %s", d.key.Name, node, r.Spec.RequestorID).On(api.Requests, r))
		} else {
			d.leaveRequest(r)
		}
	}
	return nil
}

// pruneJobs deletes Jobs that were never started or are old, and all those of a deleted rollout. It leaves those that
// are in use.
func (d *decision) pruneJobs(ctx context.Context) error {
	last := d.ending() && len(d.status.Nodes) == 0
	if !last && !d.firstInSweep() {
		return nil
	}
	for job, err := range functions.Rows[batchv1.Job](ctx, d.view, d.own(functions.Jobs), nil) {
		switch {
		case err != nil:
			return err
		case d.needs(job):
		case !started(job):
			d.do(functions.Delete(functions.Jobs, job, "it was never started").Routinely())
		case last:
			d.do(functions.Delete(functions.Jobs, job, "its rollout is deleted").Routinely())
		case d.now.Sub(job.CreationTimestamp.Time) > jobRetention:
			d.do(functions.Delete(functions.Jobs, job, "it is a week old").Routinely())
		}
	}
	return nil
}

// needs reports whether a Job is a node's present one, may be about to become that, or has run under a request that is
// still held.
func (d *decision) needs(job *batchv1.Job) bool {
	node := job.Spec.Template.Spec.NodeName
	i := slices.IndexFunc(d.status.Nodes, func(n rollout.NodeStatus) bool { return n.Name == node })
	if i >= 0 && (d.status.Nodes[i].JobUID == job.UID || d.status.Nodes[i].Job == "" && !started(job)) {
		return true
	}
	request := d.requests[node]
	return started(job) && request != nil && request.DeletionTimestamp == nil && string(request.UID) == job.Labels[requestLabel]
}
