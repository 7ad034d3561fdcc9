package cloudflowapp

import (
	"context"
	"fmt"
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// Creating a topic is retried with backoff from firstRetry, until it has failed for quickRetries.
// After that only the sweep retries, so a broker that stays down keeps no pod running.
const (
	firstRetry   = 5 * time.Second
	quickRetries = 2 * time.Minute
)

// decideTopic reconciles a topic's ConfigMap (its record), and is the only decision that connects to Kafka.
// Anyone who can edit ConfigMaps can forge a record, so it only says which topic to look at: the settings are
// read again from the application's Secrets.
func (s settings) decideTopic(ctx context.Context, view functions.View, key functions.Ref) (functions.Plan, error) {
	record, err := functions.Get[corev1.ConfigMap](ctx, view, key)
	if record == nil || record.Labels[stateLabel] != statePending && record.Labels[stateLabel] != stateFailed {
		return functions.Skip("no topic to create", ""), err
	}
	app, _, err := keeperOf(ctx, view, record)
	if !active(app) {
		return functions.Skip("its application is gone or not Cloudflow's", ""), err
	}
	t, err := s.recordedTopic(ctx, view, app, record)
	if t == nil || !t.known() || !maps.Equal(record.Data, t.data()) {
		return functions.Skip("its application has other settings for the topic", ""), err
	}
	// The effect's name includes a digest of the settings. If they change during the pass, the outcome of the
	// earlier attempt is then not mistaken for theirs.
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
		return functions.Do(functions.Patch(functions.ConfigMaps, record, "note that topic "+id+" exists", func(edited *corev1.ConfigMap) { setState(edited, stateCreated) }))
	}
	since, err := time.Parse(time.RFC3339, record.Annotations[failingSinceNote])
	if err != nil || since.After(now.Add(quickRetries)) {
		since = now
	}
	plan := functions.Do(functions.Patch(functions.ConfigMaps, record, "note that topic "+id+" cannot be created", func(edited *corev1.ConfigMap) {
		setState(edited, stateFailed)
		edited.Annotations[failureNote], edited.Annotations[failingSinceNote] = failure.Error(), since.UTC().Format(time.RFC3339)
	}))
	plan.Wait = &functions.Wait{For: "the next attempt at topic " + id}
	if failing := now.Sub(since); failing < quickRetries {
		plan.Wait.Until = now.Add(max(failing, firstRetry))
	}
	return plan
}
