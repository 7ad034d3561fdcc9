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
		{Kind: secrets, Route: routeSecret},
		{Kind: configMaps, Route: routeTopicRecord},
		{Kind: pods, Route: routeChild},
		{Kind: deployments, Route: routeChild},
		{Kind: services, Route: routeChild},
		{Kind: roles, Route: routeChild},
		{Kind: roleBindings, Route: routeChild},
	}
	for i := range watches {
		watches[i].Namespaces, watches[i].Selector = s.namespaces, managed
	}
	return append(watches, functions.Watch{Kind: secrets, Namespaces: []string{s.home}, Selector: clusterLabel, Route: routeClusterSecret})
}

// routeApplication wakes the neighbours of one that has gone, which may have shared its topics.
func routeApplication(ctx context.Context, view functions.View, hint functions.Hint) ([]functions.Ref, error) {
	if hint.Action == functions.Deleted {
		return keysOf(ctx, view, applications, hint.Ref.Namespace, managed)
	}
	return []functions.Ref{hint.Ref}, nil
}

// routeChild finds the applications that own an object or label it. Of one that is gone, an event
// tells only the namespace.
func routeChild(ctx context.Context, view functions.View, hint functions.Hint) (keys []functions.Ref, _ error) {
	child, err := functions.Get[metadata](ctx, view, hint.Ref)
	if err != nil {
		return nil, err
	}
	if child != nil {
		for _, owner := range child.OwnerReferences {
			if isApplication(owner) {
				keys = append(keys, applications.Ref(child.Namespace, owner.Name))
			}
		}
		if id := child.Labels[appIDLabel]; id != "" {
			keys = append(keys, applications.Ref(child.Namespace, id))
		}
	}
	if keys != nil {
		return keys, nil
	}
	return keysOf(ctx, view, applications, hint.Ref.Namespace, managed)
}

// routeSecret also tries the open topics again, since their credentials may just have been mended.
func routeSecret(ctx context.Context, view functions.View, hint functions.Hint) ([]functions.Ref, error) {
	keys, err := routeChild(ctx, view, hint)
	if err != nil {
		return nil, err
	}
	topics, err := keysOf(ctx, view, configMaps, hint.Ref.Namespace, openTopics)
	return slices.Concat(keys, topics), err
}

// routeClusterSecret sweeps, since any application may take its topics' settings from there.
func routeClusterSecret(_ context.Context, _ functions.View, hint functions.Hint) ([]functions.Ref, error) {
	if strings.HasPrefix(hint.Ref.Name, clusterSecretPrefix) {
		return []functions.Ref{functions.Everything()}, nil
	}
	return nil, nil
}

// routeTopicRecord leaves out a failed topic, or the record of each failure would cause the next.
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

func keysOf(ctx context.Context, view functions.View, kind functions.Kind, namespace, selector string) (keys []functions.Ref, _ error) {
	listed, err := functions.List[metadata](ctx, view, functions.Query{Kind: kind, Namespace: namespace, Labels: selector})
	for _, object := range listed {
		keys = append(keys, kind.Ref(namespace, object.Name))
	}
	return keys, err
}
