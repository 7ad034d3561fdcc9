package explain

import (
	"cmp"
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

const shownEvents = 10

// Event is one Kubernetes Event.
type Event struct {
	Time    time.Time `json:"time"`
	Type    string    `json:"type"`
	Reason  string    `json:"reason"`
	From    string    `json:"from"`
	Message string    `json:"message"`
}

// lastEvents returns an object's latest Events, oldest first.
func lastEvents(ctx context.Context, cluster kube.Client, ref functions.Ref, uid types.UID) ([]Event, error) {
	stored, err := functions.List[corev1.Event](ctx, reconcile.NewView(cluster, time.Now), functions.Query{
		Kind: functions.Events, Namespace: cmp.Or(ref.Namespace, metav1.NamespaceDefault),
		Fields: fields.SelectorFromSet(fields.Set{"involvedObject.kind": ref.Kind.Name, "involvedObject.name": ref.Name}).String(),
	})
	found := []Event{}
	for _, e := range stored {
		// Leave out those of an earlier object of this name. The kubelet gives a Node's name in place of its UID.
		if about := e.InvolvedObject.UID; about != "" && about != uid && string(about) != ref.Name {
			continue
		}
		when := cmp.Or(e.LastTimestamp.Time, e.EventTime.Time, e.CreationTimestamp.Time)
		if e.Series != nil {
			when = e.Series.LastObservedTime.Time
		}
		found = append(found, Event{when.UTC(), e.Type, e.Reason, cmp.Or(e.Source.Component, e.ReportingController), e.Message})
	}
	slices.SortStableFunc(found, func(a, b Event) int { return a.Time.Compare(b.Time) })
	return found[max(len(found)-shownEvents, 0):], err
}
