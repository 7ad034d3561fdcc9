package noderollout

import (
	"encoding/json"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

func (w *work) marker() rollout.Mark { return rollout.Mark{Rollout: w.key.Name, Version: w.Version} }

// patchNode reports whether the Node is already as edit makes it. So a caller goes on only once a decision has seen that.
func (w *work) patchNode(summary, reason string, edit func(*rollout.Node)) bool {
	change := functions.PatchStatus(functions.Nodes, w.node, summary, edit)
	w.do(change.Announced(reason))
	return change.Empty()
}

func (w *work) markDone() bool {
	return w.mark(w.marker().Done(), "mark node "+w.Name+" as at version "+w.Version, "NodeDone")
}

// mark labels the Node with a value, and leaves its record.
func (w *work) mark(value, summary, reason string) bool {
	marker := w.marker()
	if w.node.Labels[marker.Key()] == value && !w.due() {
		return true
	}
	record := marker.RecordOn(w.node)
	if record.Version == "" || w.changed() {
		record = rollout.Record{Version: w.Version, Time: metav1.NewTime(w.now), Job: w.ChangedBy, Residents: w.baseline().Residents}
	}
	encoded, _ := json.Marshal(record) // It holds only text and a time.
	return w.patchNode(summary, reason, func(n *rollout.Node) {
		metav1.SetMetaDataLabel(&n.ObjectMeta, marker.Key(), value)
		metav1.SetMetaDataAnnotation(&n.ObjectMeta, marker.Key(), string(encoded))
		if w.rules != nil && w.rules.RepeatAfter > 0 {
			metav1.SetMetaDataLabel(&n.ObjectMeta, marker.PreparedKey(), strconv.FormatInt(w.now.Unix(), 10))
		}
	})
}

// due reports whether a node that is marked is to be prepared again.
func (w *work) due() bool {
	return w.rules != nil && w.Version == w.rules.Version && w.rules.Wants(w.node)
}

// unmark reports whether the Node has no mark.
func (w *work) unmark() bool {
	key := w.marker().Key()
	if w.node == nil || w.node.Labels[key] == "" {
		return true
	}
	return w.patchNode("node "+w.Name+" is no longer at version "+w.node.Labels[key], "", func(n *rollout.Node) {
		delete(n.Labels, key)
		delete(n.Annotations, key)
	})
}
