package noderollout

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

const (
	// jobRetention is how long a Job is kept for its log.
	jobRetention = 7 * 24 * time.Hour
	// prepareRetention is short, because a Job that says "needs nothing" has failed in Kubernetes' eyes. The usual alert
	// on that fires after 15 minutes, and could close the rollout's own gate.
	prepareRetention = 2 * time.Minute
)

// releaseStrays deletes the requests that the status does not list, as a replica that froze may create one. One that has
// failed, or under which a Job was started, is an orphan: its rollout was deleted, or has lost its status. Then the node's
// state is not known, and a person must decide.
func (d *decision) releaseStrays(ctx context.Context) error {
	for _, node := range slices.Sorted(maps.Keys(d.requests)) {
		r := d.requests[node]
		if d.inProgress(node) || r.Ending() || !r.HeldBy(r.Spec.RequestorID) {
			continue
		}
		jobs, err := functions.List[batchv1.Job](ctx, d.view, functions.Query{
			Kind: functions.Jobs, Namespace: d.namespace, Labels: labels.Set{requestLabel: string(r.UID)}.String(),
		})
		if err != nil {
			return err
		}
		running := slices.ContainsFunc(jobs, live)
		released := r.DeletionTimestamp != nil && !r.Is(api.ConditionFailed)
		if !running && (released || !r.Is(api.ConditionFailed) && !slices.ContainsFunc(jobs, started)) {
			d.leaveRequest(r)
			continue
		}
		if !running && r.AtWork() {
			d.leaveToPerson(r)
		}
		d.warnOfOrphan(r)
	}
	return nil
}

func (d *decision) warnOfOrphan(r *api.NodeMaintenance) {
	message := fmt.Sprintf("The rollout %s no longer follows its work on node %s, which stays cordoned. ", d.key.Name, r.Spec.NodeName)
	if r.Is(api.ConditionFailed) {
		message += fmt.Sprintf("%.900s. ", r.Condition(api.ConditionFailed).Message)
	}
	message += fmt.Sprintf("Check the node, and then run clusterfn maintenance release %s --requestor %s", r.Spec.NodeName, r.Spec.RequestorID)
	d.orphans = append(d.orphans, message)
	d.report(functions.Warn("OrphanRequest", "%s", message).On(api.Requests, r))
}

// pruneJobs deletes Jobs that were never started or are old, and all those of a deleted rollout. It leaves those that
// are in use.
func (d *decision) pruneJobs(ctx context.Context) error {
	last := d.ending() && len(d.status.Nodes) == 0
	// A sweep comes here once the nodes have nothing left to write, since they may be about to give a Job up.
	if !last && (!d.view.Sweeping() || len(d.plan.Changes) > 0) {
		return nil
	}
	for job, err := range functions.Rows[batchv1.Job](ctx, d.view, d.own(functions.Jobs), nil) {
		if err != nil {
			return err
		}
		switch age := d.now.Sub(job.CreationTimestamp.Time); {
		case d.needs(job):
		case !started(job):
			d.do(functions.Delete(functions.Jobs, job, "it was never started").Routinely())
		case last:
			d.do(functions.Delete(functions.Jobs, job, "its rollout is deleted").Routinely())
		case job.Labels[stepLabel] == string(rollout.StepPrepare) && ended(job) && age > prepareRetention:
			d.do(functions.Delete(functions.Jobs, job, "its node is prepared").Routinely())
		case age > jobRetention:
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
	if i >= 0 {
		entry := d.status.Nodes[i]
		if entry.JobUID == job.UID || entry.Job == "" && !started(job) || entry.ChangedBy == job.Name && started(job) {
			return true
		}
	}
	request := d.requests[node]
	return started(job) && request != nil && request.HeldBy(request.Spec.RequestorID) && string(request.UID) == job.Labels[requestLabel]
}
