// Package deployed reads from a cluster how a function is installed there.
package deployed

import (
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/engine"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
)

// Knative's kinds.
var (
	Services         = functions.Kind{APIVersion: "serving.knative.dev/v1", Name: "Service", Resource: "services", Namespaced: true}
	Brokers          = functions.Kind{APIVersion: "eventing.knative.dev/v1", Name: "Broker", Resource: "brokers", Namespaced: true}
	Triggers         = functions.Kind{APIVersion: "eventing.knative.dev/v1", Name: "Trigger", Resource: "triggers", Namespaced: true}
	APIServerSources = functions.Kind{APIVersion: "sources.knative.dev/v1", Name: "ApiServerSource", Resource: "apiserversources", Namespaced: true}
	PingSources      = functions.Kind{APIVersion: "sources.knative.dev/v1", Name: "PingSource", Resource: "pingsources", Namespaced: true}
)

// NetworkPolicies are part of a standalone function.
var NetworkPolicies = functions.Kind{APIVersion: "networking.k8s.io/v1", Name: "NetworkPolicy", Resource: "networkpolicies", Namespaced: true}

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
