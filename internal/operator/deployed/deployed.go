// Package deployed reads from a cluster how a function is installed there.
package deployed

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/engine"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

// Knative's kinds.
var (
	Services         = functions.Kind{APIVersion: "serving.knative.dev/v1", Name: "Service", Resource: "services", Namespaced: true}
	Brokers          = functions.Kind{APIVersion: "eventing.knative.dev/v1", Name: "Broker", Resource: "brokers", Namespaced: true}
	Triggers         = functions.Kind{APIVersion: "eventing.knative.dev/v1", Name: "Trigger", Resource: "triggers", Namespaced: true}
	APIServerSources = functions.Kind{APIVersion: "sources.knative.dev/v1", Name: "ApiServerSource", Resource: "apiserversources", Namespaced: true}
	PingSources      = functions.Kind{APIVersion: "sources.knative.dev/v1", Name: "PingSource", Resource: "pingsources", Namespaced: true}
)

const parallelism = 32

// Cluster is a live cluster, with the user's rights.
type Cluster struct {
	*kube.REST
	Config *rest.Config
	Typed  kubernetes.Interface
	// Context is the name of the kubeconfig context, for messages.
	Context string
}

// FieldManager names the command line in the managedFields of what it writes.
const FieldManager = "clusterfn-cli"

// Connect builds the clients for a cluster. It sends no request.
func Connect(connection *rest.Config, contextName string) (*Cluster, error) {
	connection = rest.CopyConfig(connection)
	connection.QPS = -1
	client, err := kube.Connect(connection, parallelism)
	if err != nil {
		return nil, err
	}
	client.FieldManager = FieldManager
	typed, err := kubernetes.NewForConfig(connection)
	return &Cluster{REST: client, Config: connection, Typed: typed, Context: contextName}, err
}

func (c *Cluster) String() string { return fmt.Sprintf("context %q (%s)", c.Context, c.Config.Host) }

// View is the cluster as a function sees it.
func (c *Cluster) View() functions.View { return engine.NewView(c, time.Now) }

// Serves reports whether the cluster serves a kind. It uses discovery, which every authenticated user may
// read.
func (c *Cluster) Serves(kind functions.Kind) (bool, error) {
	served, err := c.Typed.Discovery().ServerResourcesForGroupVersion(kind.APIVersion)
	if apierrors.IsNotFound(err) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(served.APIResources, func(r metav1.APIResource) bool { return r.Name == kind.Resource }), nil
}

// Settings returns the settings that a function's Knative Service runs with, or nil if the namespace has no
// such Service. They hold all its variables: see [settingsfile.File.AsServed].
func (c *Cluster) Settings(ctx context.Context, namespace, function string) (*settingsfile.File, error) {
	if served, err := c.Serves(Services); !served {
		return nil, err
	}
	service, err := functions.Get[struct {
		Spec struct {
			Template corev1.PodTemplateSpec `json:"template"`
		} `json:"spec"`
	}](ctx, c.View(), Services.Ref(namespace, function))
	if service == nil || len(service.Spec.Template.Spec.Containers) == 0 {
		return nil, err
	}
	pod := service.Spec.Template.Spec
	values, files := map[string]string{}, map[string]string{}
	for _, from := range pod.Containers[0].EnvFrom {
		if from.ConfigMapRef != nil {
			err = errors.Join(err, c.copyData(ctx, values, namespace, from.ConfigMapRef.Name))
		}
	}
	for _, volume := range pod.Volumes {
		if volume.ConfigMap != nil {
			err = errors.Join(err, c.copyData(ctx, files, namespace, volume.ConfigMap.Name))
		}
	}
	for _, variable := range pod.Containers[0].Env {
		values[variable.Name] = variable.Value
	}

	settings := settingsfile.Of("the settings deployed in the namespace "+namespace, values)
	settings.Read = func(name string) ([]byte, error) {
		text, found := files[name]
		if !found {
			return nil, fmt.Errorf("the Service mounts no file %q", name)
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
		return fmt.Errorf("the Service names %s, which does not exist; apply the manifests again", ref)
	}
	maps.Copy(into, stored.Data)
	return nil
}
