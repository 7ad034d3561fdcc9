package cloudflowapp

import (
	"context"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/clusterfn/clusterfn/functions"
)

// pointerTo is a pointer to a Kubernetes type.
type pointerTo[T any] interface {
	*T
	metav1.Object
}

// observed is what the cluster has of one application. The maps are by name.
type observed struct {
	deployments map[string]*appsv1.Deployment
	records     map[string]*corev1.ConfigMap
	role        *rbacv1.Role
	secrets     map[string]*corev1.Secret
	pods        []*pod
}

// observe reads the children before the Secrets that they are made from. So if another replica has
// meanwhile updated a child from a newer Secret, our write fails its guard and cannot undo that.
func observe(ctx context.Context, view functions.View, app *application) (o observed, err error) {
	var workloads, endpoints, records []string
	for _, d := range app.Spec.Deployments {
		if d.Runtime == akka {
			workloads = append(workloads, workloadName(d.Name))
		}
		if d.Endpoint != nil {
			endpoints = append(endpoints, serviceName(app, d))
		}
		for _, port := range d.PortMappings {
			records = append(records, topicRecordName(port.ID))
		}
	}
	if o.deployments, err = gather[appsv1.Deployment](ctx, view, app, functions.Deployments, workloads); err != nil {
		return o, err
	}
	// Only the host needs the Services: it repairs and prunes among those that the decision has read.
	if _, err = gather[metadata](ctx, view, app, functions.Services, endpoints); err != nil {
		return o, err
	}
	if len(records) > 0 { // Records are never pruned, so without topics there is no need to list them.
		if o.records, err = gather[corev1.ConfigMap](ctx, view, app, functions.ConfigMaps, records); err != nil {
			return o, err
		}
	}
	if o.role, err = functions.Get[rbacv1.Role](ctx, view, functions.Roles.Ref(app.Namespace, roleName)); err != nil {
		return o, err
	}
	// The host prunes only among what was read.
	if _, err = view.Get(ctx, functions.RoleBindings.Ref(app.Namespace, bindingName)); err != nil {
		return o, err
	}
	if o.secrets, err = streamletSecrets(ctx, view, app); err != nil {
		return o, err
	}
	ownPods := labels.Set{appIDLabel: labelValue(app.Spec.AppID)}
	o.pods, err = functions.List[pod](ctx, view, functions.Query{Kind: functions.Pods, Namespace: app.Namespace, Labels: ownPods.String()})
	return o, err
}

func streamletSecrets(ctx context.Context, view functions.View, app *application) (map[string]*corev1.Secret, error) {
	var names []string
	for _, d := range app.Spec.Deployments {
		names = append(names, d.SecretName)
	}
	return gather[corev1.Secret](ctx, view, app, functions.Secrets, names)
}

// gather lists what is labelled as part of the application, and then gets each wanted name that
// the list lacked: it may have lost its labels, or be another's.
func gather[T any, P pointerTo[T]](ctx context.Context, view functions.View, app *application, kind functions.Kind, wanted []string) (map[string]*T, error) {
	ids := []string{labelValue(app.Spec.AppID)}
	if app.Status != nil && app.Status.AppID != "" && app.Status.AppID != app.Spec.AppID {
		ids = append(ids, labelValue(app.Status.AppID)) // The app_id has changed, so the children of the old one must be found and pruned.
	}
	partOf, err := labels.NewRequirement(partOfLabel, selection.In, ids)
	if err != nil {
		return nil, err
	}
	listed, err := functions.List[T](ctx, view, functions.Query{Kind: kind, Namespace: app.Namespace, Labels: partOf.String()})
	if err != nil {
		return nil, err
	}
	found := map[string]*T{}
	for _, object := range listed {
		found[P(object).GetName()] = object
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(wanted))) {
		if name != "" && found[name] == nil {
			if found[name], err = functions.Get[T](ctx, view, kind.Ref(app.Namespace, name)); err != nil {
				return nil, err
			}
		}
	}
	maps.DeleteFunc(found, func(_ string, object *T) bool { return object == nil })
	return found, nil
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// merged returns a new map, in which later entries win.
func merged(layers ...map[string]string) map[string]string {
	all := map[string]string{}
	for _, layer := range layers {
		maps.Copy(all, layer)
	}
	return all
}
