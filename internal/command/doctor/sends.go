package doctor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/knative"

	corev1 "k8s.io/api/core/v1"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/text/clip"
)

const (
	// failedSend is what a source logs as it drops an event.
	failedSend = "failed to send cloudevent"
	logLines   = 1000
	// stillFailing is how recent a dropped event must be to count as a failure.
	stillFailing = time.Minute
)

type droppedEvent struct {
	Message string    `json:"msg"`
	Time    time.Time `json:"ts"`
	Error   string    `json:"error"`
}

// sends reads a source's log for dropped events, of which its status says nothing.
func (v *checker) sends(ctx context.Context, group loaded.Group, source string) {
	check := "events from " + source
	pods, err := v.pods(ctx, knative.SourceLabel, source)
	var last droppedEvent
	dropped := 0
	for _, pod := range pods {
		if !isReady(pod) {
			continue
		}
		options := &corev1.PodLogOptions{Container: "receive-adapter", SinceSeconds: new(int64(group.SweepPeriod().Seconds())), TailLines: new(int64(logLines))}
		log, failure := v.Core(http.MethodGet).Namespace(v.namespace).Resource("pods").Name(pod.Name).SubResource("log").
			SpecificallyVersionedParams(options, scheme.ParameterCodec, corev1.SchemeGroupVersion).DoRaw(ctx)
		err = errors.Join(err, failure)
		for line := range strings.Lines(string(log)) {
			var entry droppedEvent
			if json.Unmarshal([]byte(line), &entry) == nil && entry.Message == failedSend {
				dropped++
				if entry.Time.After(last.Time) {
					last = entry
				}
			}
		}
	}
	switch age := time.Since(last.Time); {
	case dropped > 0:
		status := Noted
		if age < stillFailing {
			status = Failed
		}
		v.add(check, status, fmt.Sprintf("its log has %d dropped, the last %s ago: %s", dropped, duration.HumanDuration(age), clip.Text(last.Error, 300)),
			"The next sweep makes up for them. To find the cause, run clusterfn doctor --probe "+v.name)
	case err != nil:
		v.add(check, Unchecked, "cannot read its log: "+err.Error(), "")
	}
}

func (v *checker) pods(ctx context.Context, label, value string) ([]*corev1.Pod, error) {
	return functions.List[corev1.Pod](ctx, v.View(), functions.Query{Kind: functions.Pods, Namespace: v.namespace, Labels: labels.Set{label: value}.String()})
}

func isReady(pod *corev1.Pod) bool {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodReady {
			return condition.Status == corev1.ConditionTrue && pod.DeletionTimestamp == nil
		}
	}
	return false
}
