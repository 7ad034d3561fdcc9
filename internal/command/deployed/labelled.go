package deployed

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/pager"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

// Found is an object of which only the metadata was read, so that no Secret's value is.
type Found struct {
	Ref functions.Ref
	*metav1.PartialObjectMetadata
}

// ListableKinds returns every kind that the cluster can list, but for Events. It leaves out an API that is down.
func (c *Cluster) ListableKinds() (kinds []functions.Kind, _ error) {
	groups, err := c.Discovery.ServerPreferredResources()
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return nil, fmt.Errorf("cannot ask %s for its kinds: %w", c, err)
	}
	for _, group := range discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "delete"}}, groups) {
		for _, resource := range group.APIResources {
			if resource.Kind != functions.Events.Name {
				kinds = append(kinds, functions.Kind{APIVersion: group.GroupVersion, Name: resource.Kind, Resource: resource.Name, Namespaced: resource.Namespaced})
			}
		}
	}
	return kinds, nil
}

// Labelled returns the objects of some kinds that have a label, in order, and the kinds that the user may not list.
func (c *Cluster) Labelled(ctx context.Context, kinds []functions.Kind, label, value string) (found []Found, forbidden []functions.Kind, _ error) {
	connection := rest.CopyConfig(c.Config)
	connection.WarningHandler = rest.NoWarnings{} // The user has not asked for the deprecated kinds.
	client, err := metadata.NewForConfig(connection)
	if err != nil {
		return nil, nil, err
	}
	ofKind, problems := make([][]Found, len(kinds)), make([]error, len(kinds))
	var listing errgroup.Group
	listing.SetLimit(parallelism)
	for i, kind := range kinds {
		listing.Go(func() error {
			ofKind[i], problems[i] = listMetadata(ctx, client, kind, labels.Set{label: value})
			return nil
		})
	}
	_ = listing.Wait()
	for i, err := range problems {
		switch {
		case apierrors.IsForbidden(err):
			forbidden = append(forbidden, kinds[i])
		case err != nil && !apierrors.IsNotFound(err):
			return nil, nil, fmt.Errorf("cannot list %s: %w", kube.Resource(kinds[i]), err)
		}
	}
	found = slices.Concat(ofKind...)
	slices.SortFunc(found, func(a, b Found) int { return cmp.Compare(a.Ref.String(), b.Ref.String()) })
	return found, forbidden, nil
}

func listMetadata(ctx context.Context, client metadata.Interface, kind functions.Kind, set labels.Set) (found []Found, _ error) {
	resource := client.Resource(schema.FromAPIVersionAndKind(kind.APIVersion, kind.Name).GroupVersion().WithResource(kind.Resource))
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return resource.List(ctx, options)
	})
	err := pages.EachListItemWithAlloc(ctx, metav1.ListOptions{LabelSelector: set.String()}, func(item runtime.Object) error {
		object, _ := item.(*metav1.PartialObjectMetadata)
		object.ManagedFields = nil
		found = append(found, Found{kind.Ref(object.Namespace, object.Name), object})
		return nil
	})
	return found, err
}

// IsSole reports whether no other namespace has a function of this name. It is false if the user cannot tell.
func (c *Cluster) IsSole(ctx context.Context, f *loaded.Function) bool {
	states, err := functions.Keys(ctx, c.View(), functions.Query{
		Kind: functions.ConfigMaps, Fields: fields.OneTermEqualSelector("metadata.name", f.State().Name).String(),
	})
	return err == nil && !slices.ContainsFunc(states, func(ref functions.Ref) bool { return ref != f.State() })
}
