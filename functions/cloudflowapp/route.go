package cloudflowapp

import (
	"context"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
)

type metadata = metav1.PartialObjectMetadata

// watches are all in Reference mode: pods, Deployments and ConfigMaps hold values from Secrets too.
func (s settings) watches() []functions.Watch {
	watches := []functions.Watch{
		{Kind: applications, Route: routeApplication},
		{Kind: functions.Secrets, Route: routeSecret},
		{Kind: functions.ConfigMaps, Route: routeTopicRecord},
		{Kind: functions.Pods, Route: routeLabelled},
		{Kind: functions.Deployments, Route: functions.ToOwner(applications)},
		{Kind: functions.Services, Route: functions.ToOwner(applications)},
		{Kind: functions.Roles, Route: functions.ToOwner(applications)},
		{Kind: functions.RoleBindings, Route: functions.ToOwner(applications)},
	}
	for i := range watches {
		watches[i].Namespaces, watches[i].Selector = s.namespaces, managed
	}
	return append(watches, functions.Watch{Kind: functions.Secrets, Namespaces: []string{s.home}, Selector: clusterLabel, Route: routeClusterSecret})
}

// routeApplication sends a deleted application's event to the others in its namespace, which may have shared its topics.
func routeApplication(ctx context.Context, view functions.View, hint functions.Hint) ([]functions.Ref, error) {
	if hint.Action == functions.Deleted {
		return keysOf(ctx, view, applications, hint.Ref.Namespace, managed)
	}
	return []functions.Ref{hint.Ref}, nil
}

// routeLabelled is for pods and Secrets, which name their application in a label. Without one,
// as when the object is gone, it routes to every application in the namespace.
func routeLabelled(ctx context.Context, view functions.View, hint functions.Hint) ([]functions.Ref, error) {
	object, err := functions.Get[metadata](ctx, view, hint.Ref)
	if err != nil {
		return nil, err
	}
	if object != nil && object.Labels[appIDLabel] != "" {
		return []functions.Ref{applications.Ref(object.Namespace, object.Labels[appIDLabel])}, nil
	}
	return keysOf(ctx, view, applications, hint.Ref.Namespace, managed)
}

// routeSecret also routes to the pending and failed topics, since their credentials may just have been corrected.
func routeSecret(ctx context.Context, view functions.View, hint functions.Hint) ([]functions.Ref, error) {
	keys, err := routeLabelled(ctx, view, hint)
	if err != nil {
		return nil, err
	}
	topics, err := keysOf(ctx, view, functions.ConfigMaps, hint.Ref.Namespace, openTopics)
	return slices.Concat(keys, topics), err
}

// routeClusterSecret sweeps, since any application may take its topics' settings from there.
func routeClusterSecret(_ context.Context, _ functions.View, hint functions.Hint) ([]functions.Ref, error) {
	if strings.HasPrefix(hint.Ref.Name, clusterSecretPrefix) {
		return []functions.Ref{functions.Everything()}, nil
	}
	return nil, nil
}

// routeTopicRecord does not route to a failed topic. Otherwise recording a failure would cause the next attempt at once.
func routeTopicRecord(ctx context.Context, view functions.View, hint functions.Hint) ([]functions.Ref, error) {
	record, err := functions.Get[metadata](ctx, view, hint.Ref)
	if err != nil {
		return nil, err
	}
	keys, err := keysOf(ctx, view, applications, hint.Ref.Namespace, managed)
	if record != nil && record.Labels[stateLabel] == statePending {
		keys = append(keys, hint.Ref)
	}
	return keys, err
}

func keysOf(ctx context.Context, view functions.View, kind functions.Kind, namespace, selector string) ([]functions.Ref, error) {
	return functions.Keys(ctx, view, functions.Query{Kind: kind, Namespace: namespace, Labels: selector})
}
