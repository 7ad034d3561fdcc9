package cloudflowapp

import (
	"context"
	"fmt"
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// A failed topic is tried again in a wake for a while. After that the sweep tries, and no pod
// is kept alive for a broker that stays down.
const (
	firstRetry   = 5 * time.Second
	quickRetries = 2 * time.Minute
)

// decideTopic is the only decision that dials Kafka. Whoever can edit a ConfigMap can write a
// record, so the record is only a hint: the settings are read from the application's Secrets.
func (s settings) decideTopic(ctx context.Context, view functions.View, key functions.Ref) (functions.Plan, error) {
	record, err := functions.Get[corev1.ConfigMap](ctx, view, key)
	if record == nil || record.Labels[stateLabel] != statePending && record.Labels[stateLabel] != stateFailed {
		return functions.Plan{}, err
	}
	app, _, err := keeperOf(ctx, view, record)
	if !active(app) {
		return functions.Plan{}, err
	}
	t, err := s.recordedTopic(ctx, view, app, record)
	if t == nil || !t.known() || !maps.Equal(record.Data, t.data()) {
		return functions.Plan{}, err
	}
	// The digest keeps an outcome from being taken for that of settings which came after it.
	target := fmt.Sprintf("%s/%s@%.6s", key.Namespace, key.Name, digest(record.Data))
	create := functions.Effect("KafkaTopic", target, "create topic "+t.id+" unless it exists", func(ctx context.Context) error {
		return t.connection.Ensure(ctx, t.Topic)
	})
	outcome := view.Outcome(create.Verb, create.Target)
	if !outcome.Tried {
		return functions.Do(create), nil
	}
	plan := recordOutcome(record, t.id, outcome.Refusal, view.Now())
	if !plan.Changes[0].Empty() {
		plan.Then = []functions.Ref{applications.Ref(key.Namespace, record.Annotations[applicationNote])}
	}
	return plan, nil
}

func recordOutcome(record *corev1.ConfigMap, id string, failure error, now time.Time) functions.Plan {
	if failure == nil {
		return functions.Do(functions.Patch(configMaps, record, "note that topic "+id+" exists", func(edited *corev1.ConfigMap) { setState(edited, stateCreated) }))
	}
	since, err := time.Parse(time.RFC3339, record.Annotations[failingSinceNote])
	if err != nil || since.After(now.Add(quickRetries)) {
		since = now
	}
	plan := functions.Do(functions.Patch(configMaps, record, "note that topic "+id+" cannot be created", func(edited *corev1.ConfigMap) {
		setState(edited, stateFailed)
		edited.Annotations[failureNote], edited.Annotations[failingSinceNote] = failure.Error(), since.UTC().Format(time.RFC3339)
	}))
	plan.Wait = &functions.Wait{For: "the next attempt at topic " + id}
	if failing := now.Sub(since); failing < quickRetries {
		plan.Wait.Until = now.Add(max(failing, firstRetry))
	}
	return plan
}
