package noderollout

import (
	"context"
	"fmt"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// fallbackTimeout stands in for spec.nodeTimeoutSeconds while the spec is invalid. It is that field's default.
const fallbackTimeout = 15 * time.Minute

// work is one node's part of a decision. It edits the node's entry in the status, and plans at most one change.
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
	var over []string
	for i := range d.status.Nodes {
		w := &work{decision: d, NodeStatus: &d.status.Nodes[i], request: d.requests[d.status.Nodes[i].Name]}
		if err := w.observe(ctx); err != nil {
			return err
		}
		if err := w.advance(ctx); err != nil {
			return err
		}
		if w.over {
			d.leave(w)
			over = append(over, w.Name)
		} else if w.Phase == rollout.Starting || w.Phase == rollout.Running || w.Phase == rollout.Returning {
			d.wait.Watch = append(d.wait.Watch, functions.Query{Kind: functions.Nodes, Fields: fields.OneTermEqualSelector("metadata.name", w.Name).String()})
		}
	}
	d.status.Nodes = slices.DeleteFunc(d.status.Nodes, func(n rollout.NodeStatus) bool { return slices.Contains(over, n.Name) })
	return nil
}

// observe reads the Job before the Node, so that the node's health is never older than the Job's end.
func (w *work) observe(ctx context.Context) (err error) {
	if w.Job != "" {
		if w.job, err = functions.Get[batchv1.Job](ctx, w.view, functions.Jobs.Ref(w.namespace, w.Job)); err != nil {
			return err
		}
		if w.job != nil && (w.job.UID != w.JobUID || w.job.DeletionTimestamp != nil) {
			w.job = nil
		}
	}
	w.node, err = functions.Get[rollout.Node](ctx, w.view, functions.Nodes.Ref("", w.Name))
	return err
}

func (w *work) advance(ctx context.Context) error {
	if w.Phase == rollout.Failed && !w.recover() {
		return nil
	}
	switch {
	case w.Phase == rollout.Releasing:
		w.release()
	case w.holds() && w.request.Is(api.ConditionFailed) && !w.ending():
		w.recordFailure()
	case w.Job != "" && (w.job == nil || started(w.job)):
		return w.supervise(ctx)
	default:
		return w.prepare(ctx)
	}
	return nil
}

// holds reports whether the rollout has a request for the node, and has not left it.
func (w *work) holds() bool { return w.request != nil && w.request.DeletionTimestamp == nil }

func (w *work) enterPhase(phase rollout.Phase, format string, args ...any) {
	if w.Phase != phase {
		w.Phase, w.Since, w.Reason = phase, metav1.NewTime(w.now), ""
	}
	w.Message = fmt.Sprintf(format, args...)
}

func (w *work) timeout() time.Duration {
	if w.rules == nil {
		return fallbackTimeout
	}
	return time.Duration(w.rules.NodeTimeoutSeconds) * time.Second
}

// overdue reports whether the phase has lasted for the timeout. If not, the wait ends when it has.
func (w *work) overdue() bool {
	deadline := w.Since.Add(w.timeout())
	w.lookAgainAt(deadline)
	return !w.now.Before(deadline)
}

func (w *work) mark() rollout.Mark { return rollout.Mark{Rollout: w.key.Name, Version: w.Version} }

func (w *work) setMark(value, summary string) functions.Change {
	return functions.PatchStatus(functions.Nodes, w.node, summary, func(n *rollout.Node) { metav1.SetMetaDataLabel(&n.ObjectMeta, w.mark().Key(), value) })
}

// release gives the node back. The entry stays, and so takes up room, until the node is uncordoned or others hold it.
func (w *work) release() {
	w.enterPhase(rollout.Releasing, "")
	switch {
	case w.job != nil && !ended(w.job):
		w.deleteJob()
	case w.holds():
		w.leaveRequest(w.request)
	default:
		w.over = w.request == nil || !w.request.Ending() || w.request.Finalized()
	}
}

// deleteJob keeps a Job that has not ended from running later, when the node is back in service or has another Job.
func (w *work) deleteJob() {
	w.do(functions.Delete(functions.Jobs, w.job, "it must not run on node "+w.Name+" any more").Routinely())
}
