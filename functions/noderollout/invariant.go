package noderollout

import (
	"context"
	"errors"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// checkWrite is the invariant that a replay checks after every write. Its errors name the rules.
func (s settings) checkWrite(ctx context.Context, view functions.View, write functions.Write) error {
	switch write.Target.Kind {
	case functions.Jobs:
		return s.checkJobWrite(ctx, view, write)
	case api.Requests:
		return s.checkRequestWrite(ctx, view, write)
	default:
		return nil
	}
}

func (s settings) checkJobWrite(ctx context.Context, view functions.View, write functions.Write) error {
	before, errBefore := functions.Decode[batchv1.Job](write.Before)
	job, errAfter := functions.Decode[batchv1.Job](write.After)
	if err := errors.Join(errBefore, errAfter); err != nil || job == nil || suspended(job) {
		return err
	}
	if before == nil || started(before) {
		return errors.New("the Job was created running, or started a second time")
	}
	pod := job.Spec.Template
	owner, errOwner := functions.Get[rollout.Stored](ctx, view, rollout.Kind.Ref(s.namespace, job.Labels[rolloutLabel]))
	request, errRequest := functions.Get[api.NodeMaintenance](ctx, view, api.Requests.Ref(s.namespace, pod.Annotations[api.WorksFor]))
	node, errNode := functions.Get[rollout.Node](ctx, view, functions.Nodes.Ref("", pod.Spec.NodeName))
	if err := errors.Join(errOwner, errRequest, errNode); err != nil {
		return err
	}
	if owner == nil || node == nil {
		return errors.New("the Job was started for a rollout or a node that is gone")
	}
	i := slices.IndexFunc(owner.Status.Nodes, func(n rollout.NodeStatus) bool { return n.JobUID == job.UID })
	if i < 0 {
		return errors.New("the Job was started before it was entered in the status")
	}
	if state, _ := owner.State(); state == rollout.Halted || state == rollout.Suspended || state == rollout.Deleting || state == rollout.WaitingForWindow {
		return fmt.Errorf("the Job was started while the rollout was %s", state)
	}
	return checkStart(owner, owner.Status.Nodes[i], node, request)
}

func checkStart(owner *rollout.Stored, entry rollout.NodeStatus, node *rollout.Node, request *api.NodeMaintenance) error {
	rules, _ := owner.Rules()
	switch {
	case entry.Step == rollout.StepPrepare:
		return nil
	case request == nil || !request.AtWork():
		return errors.New("the Job was started on a node that a release would uncordon")
	case entry.Step == rollout.StepVerify:
		return nil
	case !request.Is(api.ConditionReady):
		return errors.New("the Job was started on a node that is not Ready for maintenance")
	case entry.BootID != "" && len(request.Joiners()) > 0:
		return errors.New("a Job that reboots was started while others hold the node")
	case rules != nil && entry.ChangedBy == "" && !rules.Wants(node):
		return errors.New("the Job was started on a node that is done")
	default:
		return nil
	}
}

func (s settings) checkRequestWrite(ctx context.Context, view functions.View, write functions.Write) error {
	before, errBefore := functions.Decode[api.NodeMaintenance](write.Before)
	after, errAfter := functions.Decode[api.NodeMaintenance](write.After)
	if err := errors.Join(errBefore, errAfter); err != nil || before == nil || after != nil && after.DeletionTimestamp == nil && (after.AtWork() || !before.AtWork()) {
		return err
	}
	node, err := functions.Get[rollout.Node](ctx, view, functions.Nodes.Ref("", before.Spec.NodeName))
	if !node.Ready() {
		return err // The pod of a node that is down stays Running.
	}
	jobs, err := functions.List[batchv1.Job](ctx, view, functions.Query{Kind: functions.Jobs, Namespace: s.namespace})
	if slices.ContainsFunc(jobs, func(job *batchv1.Job) bool {
		return job.Labels[requestLabel] == string(before.UID) && live(job)
	}) {
		return errors.New("the node was released under a running Job")
	}
	return err
}
