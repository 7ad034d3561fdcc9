package noderollout

import (
	"cmp"
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// work is one node's part of a decision. It edits the node's entry in the status, and plans at most one change to each object.
type work struct {
	*decision
	*rollout.NodeStatus
	// Each of these is nil if it does not exist. job is the one that the entry names.
	node    *rollout.Node
	request *api.NodeMaintenance
	job     *batchv1.Job
	// over is set once the entry can be dropped.
	over bool
}

func (d *decision) advanceNodes(ctx context.Context) error {
	var works []*work
	for i := range d.status.Nodes {
		w := &work{decision: d, NodeStatus: &d.status.Nodes[i], request: d.requests[d.status.Nodes[i].Name]}
		if err := w.observe(ctx); err != nil {
			return err
		}
		works = append(works, w)
	}
	var remaining []rollout.NodeStatus
	for _, w := range works {
		if err := w.advance(ctx); err != nil {
			return err
		}
		if w.over {
			d.leave(w)
			continue
		}
		if !w.Phase.Dormant() && w.Phase != rollout.Draining && w.Phase != rollout.Releasing {
			w.watchNode()
		}
		remaining = append(remaining, *w.NodeStatus)
	}
	d.status.Nodes = remaining
	d.enterRelapsed()
	// A node further down the list may have failed since a Job was found fit to start.
	if d.open() {
		d.plan.Changes = append(d.plan.Changes, d.starts...)
	}
	return nil
}

func (w *work) watchNode() {
	byName := fields.OneTermEqualSelector("metadata.name", w.Name).String()
	w.wait.Watch = append(w.wait.Watch, functions.Query{Kind: functions.Nodes, Fields: byName})
}

// observe reads the Job before the Node, so that the node's health is never older than the Job's end.
func (w *work) observe(ctx context.Context) (err error) {
	if w.Job != "" {
		w.job, err = functions.Get[batchv1.Job](ctx, w.view, functions.Jobs.Ref(w.namespace, w.Job))
		if err != nil {
			return err
		}
		if w.job != nil && (w.job.UID != w.JobUID || w.job.DeletionTimestamp != nil) {
			w.job = nil
		}
	}
	w.node, err = functions.Get[rollout.Node](ctx, w.view, functions.Nodes.Ref("", w.Name))
	if err != nil {
		return err
	}
	if w.node != nil {
		w.UID = cmp.Or(w.UID, w.node.UID)
		w.Leaving = w.node.Leaving()
	}
	w.locate()
	return nil
}

// locate sets the step by what has become of the Job.
func (w *work) locate() {
	if rank(w.Step) < 0 { // The entry was stored before there were steps.
		w.Step = rollout.StepDrain
		if w.Phase == rollout.Releasing {
			w.Step = rollout.StepRelease
		}
	}
	if w.job == nil && w.Phase == rollout.Releasing {
		w.Run = rollout.Run{} // withdrawJob has deleted it.
	}
	if w.Step != rollout.StepDrain && w.Step != rollout.StepJob {
		return
	}
	// Until the Job has started, each decision makes sure again that the node is drained.
	w.Step = rollout.StepDrain
	if w.jobStarted() {
		w.Step, w.ChangedBy = rollout.StepJob, w.Job
	}
}

// jobStarted reports whether the step's Job has started, or may have before it was deleted.
func (w *work) jobStarted() bool { return w.Job != "" && (w.job == nil || started(w.job)) }

// changed reports whether a Job has begun to change the node.
func (w *work) changed() bool { return w.ChangedBy != "" }

// outdated reports whether the rollout has another version by now.
func (w *work) outdated() bool { return w.rules != nil && w.Version != w.rules.Version }

func (w *work) enterPhase(phase rollout.Phase, format string, args ...any) {
	if w.Phase != phase {
		w.Phase, w.Since, w.Reason = phase, metav1.NewTime(w.now), ""
	}
	w.Message, w.Blocked = fmt.Sprintf(format, args...), ""
}

// block says that the node cannot go on. It follows enterPhase.
func (w *work) block(reason, format string, args ...any) {
	w.Message, w.Blocked = fmt.Sprintf(format, args...), reason
}

// overdue reports whether the phase has lasted for the timeout. If not, the wait ends when it has.
func (w *work) overdue() bool { return w.passed(w.Since.Add(w.timeout())) }

// lost reports whether the Node is gone, or is another of the same name.
func (w *work) lost() bool { return w.node == nil || w.node.UID != w.UID }

func (w *work) noticeLoss() {
	if w.Step == rollout.StepRelease || !w.lost() {
		return
	}
	switch {
	case !w.changed() || w.Leaving && w.node == nil:
		w.Step = rollout.StepRelease
	case w.node != nil:
		w.fail(nodeReplaced, "Node %s was made again after Job %s had started, so it is not the one that the Job ran on", w.Name, w.ChangedBy)
	// Whoever removes a dead machine looks like an autoscaler. So one loss is let pass, unless the version is to be suspected.
	case w.status.Vanished != "":
		w.fail(nodeGone, "Node %s was removed after Job %s had started, and so was node %s before it", w.Name, w.ChangedBy, w.status.Vanished)
	case w.status.Rolled == 0 && w.Phase == rollout.Returning:
		w.fail(nodeGone, "Node %s, the first of this version, did not come back after Job %s, and was removed", w.Name, w.ChangedBy)
	default:
		w.report(functions.Warn("NodeRemoved", "Node %s was removed after Job %s had started. The rollout goes on, and halts if the next node is lost too", w.Name, w.ChangedBy))
		w.Step, w.status.Vanished = rollout.StepRelease, w.Name
	}
}
