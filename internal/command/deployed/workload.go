package deployed

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/internal/control/knative"

	corev1 "k8s.io/api/core/v1"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

// Workload is the Knative Service or the Deployment that runs a function, or a group.
type Workload struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Template corev1.PodTemplateSpec `json:"template"`
	} `json:"spec"`

	Runtime loaded.Runtime `json:"-"`
	// Replaces is set if there is also an older workload of the other runtime.
	Replaces bool `json:"-"`
}

// Kind is the workload's.
func (w *Workload) Kind() functions.Kind {
	if w.Runtime == loaded.Standalone {
		return functions.Deployments
	}
	return knative.Services
}

// Workload returns nil if the function is not installed in the namespace. In a move between the runtimes it returns
// the newer, and in a move into or out of a group the one that the function's account names.
func (c *Cluster) Workload(ctx context.Context, namespace, function string) (*Workload, error) {
	group, err := c.GroupOf(ctx, namespace, function)
	if err != nil {
		return nil, err
	}
	if group != "" {
		if shared, err := c.WorkloadNamed(ctx, namespace, group); err != nil || slices.Contains(shared.Members(), function) {
			return shared, err
		}
	}
	own, err := c.WorkloadNamed(ctx, namespace, function)
	if members := own.Members(); members != nil {
		return nil, fmt.Errorf("%s is a group; name one of its functions: %s", function, strings.Join(members, ", "))
	}
	return own, err
}

// WorkloadNamed returns that of a group, or of a function that is alone, or nil.
func (c *Cluster) WorkloadNamed(ctx context.Context, namespace, function string) (*Workload, error) {
	deployment, err := c.deployment(ctx, namespace, function)
	if err != nil {
		return nil, err
	}
	service, err := c.service(ctx, namespace, function)
	switch {
	case deployment == nil:
		return service, err
	case service == nil && kube.Code(err) == http.StatusForbidden:
		return deployment, nil
	case service == nil:
		return deployment, err
	case deployment.CreationTimestamp.Before(&service.CreationTimestamp):
		service.Replaces = true
		return service, nil
	default:
		deployment.Replaces = true
		return deployment, nil
	}
}

func (c *Cluster) service(ctx context.Context, namespace, function string) (*Workload, error) {
	if served, err := c.Serves(knative.Services); !served {
		return nil, err
	}
	found, err := functions.Get[Workload](ctx, c.View(), knative.Services.Ref(namespace, function))
	if found == nil || len(found.Spec.Template.Spec.Containers) == 0 {
		return nil, err
	}
	found.Runtime = loaded.Knative
	return found, nil
}

func (c *Cluster) deployment(ctx context.Context, namespace, function string) (*Workload, error) {
	found, err := functions.Get[Workload](ctx, c.View(), functions.Deployments.Ref(namespace, function))
	if kube.Code(err) == http.StatusForbidden && !c.sweptStandalone(ctx, namespace, function) {
		return nil, nil // Whoever has no standalone function needs no right to Deployments.
	}
	if found == nil {
		return nil, err
	}
	// A patch may have put a sidecar first.
	pod := &found.Spec.Template.Spec
	pod.Containers = slices.DeleteFunc(pod.Containers, func(c corev1.Container) bool { return !slices.ContainsFunc(c.Env, isStandalone) })
	if len(pod.Containers) == 0 {
		return nil, nil
	}
	found.Runtime = loaded.Standalone
	return found, nil
}

func isStandalone(variable corev1.EnvVar) bool {
	return variable.Name == "CLUSTERFN_RUNTIME" && strings.EqualFold(variable.Value, string(loaded.Standalone))
}

func (c *Cluster) sweptStandalone(ctx context.Context, namespace, function string) bool {
	stored, _ := state.Store{Cluster: c, Namespace: namespace, Function: function}.Read(ctx)
	last, _ := stored.LastSummary()
	return last.Standalone
}

// Settings returns the settings that a function runs with, or nil if it is not installed in the namespace.
// They hold all its variables: see [settingsfile.File.AsServed].
func (c *Cluster) Settings(ctx context.Context, namespace, function string) (*settingsfile.File, error) {
	workload, err := c.Workload(ctx, namespace, function)
	if workload == nil || err != nil {
		return nil, err
	}
	return c.SettingsOf(ctx, workload, function)
}

// InYAML returns the names of the functions in YAML whose settings are in the namespace.
func (c *Cluster) InYAML(ctx context.Context, namespace string) (names []string, _ error) {
	all, err := functions.List[corev1.ConfigMap](ctx, c.View(), functions.Query{Kind: functions.ConfigMaps, Namespace: namespace, Labels: marks.FunctionLabel})
	for _, settings := range all {
		if settings.Data[yamlfn.FileVariable] != "" {
			names = append(names, settings.Labels[marks.FunctionLabel])
		}
	}
	slices.Sort(names)
	return slices.Compact(names), err // The settings of earlier revisions are there too.
}

// SettingsOf is Settings for a workload that has been read.
func (c *Cluster) SettingsOf(ctx context.Context, workload *Workload, function string) (_ *settingsfile.File, err error) {
	alone := workload.Members() == nil
	namespace, pod := workload.Namespace, workload.Spec.Template.Spec
	values, files := map[string]string{}, map[string]string{}
	for _, from := range pod.Containers[0].EnvFrom {
		if from.ConfigMapRef != nil && (alone || from.Prefix == loaded.MemberPrefix(function)) {
			err = errors.Join(err, c.copyData(ctx, values, namespace, from.ConfigMapRef.Name))
		}
	}
	for _, volume := range pod.Volumes {
		if volume.ConfigMap != nil && (alone || volume.Name == function) {
			err = errors.Join(err, c.copyData(ctx, files, namespace, volume.ConfigMap.Name))
		}
	}
	for _, variable := range pod.Containers[0].Env {
		if variable.Name != loaded.MembersVariable && variable.Name != loaded.GroupVariable {
			values[strings.TrimPrefix(variable.Name, loaded.MemberPrefix(function))] = variable.Value
		}
	}

	settings := settingsfile.Of("the settings deployed in the namespace "+namespace, values)
	settings.Read = func(name string) ([]byte, error) {
		text, found := files[name]
		if !found {
			return nil, fmt.Errorf("its pod mounts no file %q", name)
		}
		return textfile.ReadFrom(name, strings.NewReader(text), textfile.MiB)
	}
	return &settings, err
}

func (c *Cluster) copyData(ctx context.Context, into map[string]string, namespace, name string) error {
	ref := functions.ConfigMaps.Ref(namespace, name)
	stored, err := functions.Get[corev1.ConfigMap](ctx, c.View(), ref)
	if err != nil {
		return err
	}
	if stored == nil {
		return fmt.Errorf("its pod names %s, which does not exist; apply the manifests again", ref)
	}
	maps.Copy(into, stored.Data)
	return nil
}
