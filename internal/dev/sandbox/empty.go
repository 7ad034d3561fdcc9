package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
)

// inventory is the objects of a cluster, of every kind.
type inventory map[types.UID]stored

type stored struct {
	resource schema.GroupVersionResource
	metav1.ObjectMeta
}

// inventory leaves out the kube-* namespaces, which the API server goes on filling after it has started.
func (c *Cluster) inventory(ctx context.Context) (inventory, error) {
	served, err := c.Discovery.ServerPreferredResources()
	if err != nil {
		return nil, err
	}
	resources, err := discovery.GroupVersionResources(discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "delete"}}, served))
	if err != nil {
		return nil, err
	}
	found := inventory{}
	for resource := range resources {
		list, err := c.metadata.Resource(resource).List(ctx, metav1.ListOptions{})
		if err != nil {
			return nil, err
		}
		for _, item := range list.Items {
			object := stored{resource, item.ObjectMeta}
			if system := strings.HasPrefix(item.Namespace, "kube-") || object.isNamespace() && strings.HasPrefix(item.Name, "kube-"); !system {
				found[item.UID] = object
			}
		}
	}
	return found, nil
}

func (s stored) isNamespace() bool {
	return s.resource == corev1.SchemeGroupVersion.WithResource("namespaces")
}

// isContainer reports whether other objects depend on this one: a namespace or a CRD.
func (s stored) isContainer() bool {
	return s.isNamespace() || s.resource.Resource == "customresourcedefinitions"
}

// empty removes every object but those to keep, whatever its finalizers. It does not undo edits to the kept ones.
func (c *Cluster) empty(ctx context.Context, keep inventory) error {
	var last error
	if err := eventually(ctx, func(ctx context.Context) bool {
		var left inventory
		if left, last = c.inventory(ctx); last != nil {
			return false // Discovery lags behind a CRD's removal.
		}
		maps.DeleteFunc(left, func(uid types.UID, _ stored) bool { _, kept := keep[uid]; return kept })
		last = c.remove(ctx, slices.Collect(maps.Values(left)))
		return len(left) == 0
	}); err != nil {
		return fmt.Errorf("cannot empty the sandbox: %w", errors.Join(err, last))
	}
	return nil
}

// remove takes namespaces and CRDs last, since their objects cannot be reached without them.
func (c *Cluster) remove(ctx context.Context, objects []stored) error {
	for _, containers := range []bool{false, true} {
		for _, object := range objects {
			if object.isContainer() != containers {
				continue
			}
			if err := c.removeOne(ctx, object); err != nil && !apierrors.IsNotFound(err) {
				return fmt.Errorf("%s %s: %w", object.resource.Resource, object.Name, err)
			}
		}
	}
	return nil
}

func (c *Cluster) removeOne(ctx context.Context, object stored) error {
	client := c.metadata.Resource(object.resource).Namespace(object.Namespace)
	if len(object.Finalizers) > 0 {
		if _, err := client.Patch(ctx, object.Name, types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`), metav1.PatchOptions{}); err != nil {
			return err
		}
	}
	err := client.Delete(ctx, object.Name, metav1.DeleteOptions{GracePeriodSeconds: new(int64(0)), PropagationPolicy: new(metav1.DeletePropagationBackground)})
	if err != nil || !object.isNamespace() {
		return err
	}
	return c.FinalizeNamespace(ctx, object.Name)
}

// FinalizeNamespace lets a deleted namespace go, which no controller does here.
func (c *Cluster) FinalizeNamespace(ctx context.Context, name string) error {
	bare, err := json.Marshal(corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})
	if err != nil {
		return err
	}
	return c.core(http.MethodPut, bare).Resource("namespaces").Name(name).SubResource("finalize").Do(ctx).Error()
}
