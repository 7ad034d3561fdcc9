package cloudflowapp

import (
	"context"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// Each topic has a ConfigMap, its record, that says whether the topic was created. Like the topic, it is never deleted.
const (
	stateLabel   = "clusterfn.dev/topic-state"
	statePending = "pending"
	stateCreated = "created"
	stateFailed  = "failed"
	openTopics   = stateLabel + " in (" + statePending + "," + stateFailed + ")"

	// applicationNote names the application whose Secrets say how to reach the broker.
	applicationNote = "clusterfn.dev/application"
	// uidNote detects an application that was deleted and deployed again. Its topics are then created again,
	// in case they were deleted too.
	uidNote          = "clusterfn.dev/application-uid"
	failureNote      = "clusterfn.dev/topic-failure"
	failingSinceNote = "clusterfn.dev/topic-failing-since"
)

// planTopics keeps a record for each managed topic, and notes the topics that are pending or have failed.
func (d *decision) planTopics(ctx context.Context) error {
	topics, err := d.topicsOf(ctx, d.view, d.app, d.secrets)
	if err != nil {
		return err
	}
	ids := map[string][]string{}
	for _, t := range topics {
		ids[topicRecordName(t.id)] = append(ids[topicRecordName(t.id)], t.id)
	}
	for _, t := range topics {
		switch name := topicRecordName(t.id); {
		case len(ids[name]) > 1:
			d.problem("NameCollision", "Topics %s and %s would share ConfigMap %s; rename one", ids[name][0], ids[name][1], name)
		case t.flaw != nil:
			d.problem("TopicRefused", "Topic %s: %v", t.id, t.flaw)
		case t.awaited != "":
			d.untried[t.id] = d.records[name] == nil
			d.await("%s", t.awaited)
		default:
			if err := d.planRecord(ctx, t); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *decision) planRecord(ctx context.Context, t *topic) error {
	name := topicRecordName(t.id)
	live := d.records[name]
	if live == nil {
		record := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: d.app.Namespace, Name: name}}
		d.fillRecord(record, t)
		d.request(t, functions.Create(functions.ConfigMaps, record, "record topic "+t.id))
		return nil
	}
	if live.Labels[managedByLabel] != manager && live.Annotations[applicationNote] == "" {
		d.notOurs(functions.ConfigMaps, live)
		return nil
	}
	other, err := d.otherKeeper(ctx, live)
	switch {
	case err != nil:
		return err
	case other != "" && !maps.Equal(live.Data, t.data()):
		d.problem("ChildNotOurs", "Topic %s: application %s has a topic of that id with other settings; make them agree, or rename one", t.id, other)
		return nil
	case other == "":
		d.request(t, functions.Patch(functions.ConfigMaps, live, "bring the record of topic "+t.id+" up to date", func(record *corev1.ConfigMap) { d.fillRecord(record, t) }))
	}
	switch live.Labels[stateLabel] {
	case statePending:
		d.untried[t.id] = true
		d.await("topic %s", t.id)
	case stateFailed:
		d.problem("TopicFailed", "Topic %s cannot be created: %s; check Kafka and the topic's settings", t.id, live.Annotations[failureNote])
	}
	return nil
}

// request plans a change to a record, after which its topic may need creating.
func (d *decision) request(t *topic, change functions.Change) {
	if d.do(change) {
		d.untried[t.id], d.then = true, append(d.then, change.Target)
	}
}

// fillRecord keeps the record's state, unless that is about other settings or an earlier application.
func (d *decision) fillRecord(record *corev1.ConfigMap, t *topic) {
	state, data := record.Labels[stateLabel], t.data()
	current := maps.Equal(record.Data, data) && record.Annotations[uidNote] == string(d.app.UID)
	record.Labels, record.Data = merged(record.Labels, labelsOf(d.app, t.id)), data
	record.Annotations = merged(record.Annotations, map[string]string{applicationNote: d.app.Name, uidNote: string(d.app.UID)})
	if !current || state != stateCreated && state != stateFailed {
		setState(record, statePending)
	}
}

func setState(record *corev1.ConfigMap, state string) {
	record.Labels[stateLabel] = state
	delete(record.Annotations, failureNote)
	delete(record.Annotations, failingSinceNote)
}

// otherKeeper returns the application that the record names, if that is another one and still uses the topic.
func (d *decision) otherKeeper(ctx context.Context, record *corev1.ConfigMap) (string, error) {
	name := record.Annotations[applicationNote]
	if name == "" || name == d.app.Name {
		return "", nil
	}
	app, refused, err := keeperOf(ctx, d.view, record)
	// A refused application's streamlets still run, so it keeps the record of a topic that exists.
	// The record of one that does not exist is taken over, since nothing else would create that topic.
	if refused != nil && inService(refused) && record.Labels[stateLabel] == stateCreated {
		return name, nil
	}
	if !active(app) {
		return "", err
	}
	if t, err := d.recordedTopic(ctx, d.view, app, record); t == nil {
		return "", err
	}
	return name, nil
}

// keeperOf reads the application that a record names, as readApplication does.
func keeperOf(ctx context.Context, view functions.View, record *corev1.ConfigMap) (*application, *refusedApplication, error) {
	object, err := view.Get(ctx, applications.Ref(record.Namespace, record.Annotations[applicationNote]))
	if err != nil {
		return nil, nil, err
	}
	return readApplication(object)
}

// recordedTopic returns the record's topic as the application has it now, or nil if it has none.
func (s settings) recordedTopic(ctx context.Context, view functions.View, app *application, record *corev1.ConfigMap) (*topic, error) {
	itsSecrets, err := streamletSecrets(ctx, view, app)
	if err != nil {
		return nil, err
	}
	topics, err := s.topicsOf(ctx, view, app, itsSecrets)
	for _, t := range topics {
		if topicRecordName(t.id) == record.Name {
			return t, nil
		}
	}
	return nil, err
}
