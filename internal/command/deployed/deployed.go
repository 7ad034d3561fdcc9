// Package deployed reads from a cluster how a function is installed there.
package deployed

import (
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// NetworkPolicies are part of a standalone function.
var NetworkPolicies = functions.Kind{APIVersion: "networking.k8s.io/v1", Name: "NetworkPolicy", Resource: "networkpolicies", Namespaced: true}

const parallelism = 32

// Cluster is a live cluster, with the user's rights.
type Cluster struct {
	*kube.REST
	Config    *rest.Config
	Discovery *discovery.DiscoveryClient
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
	served, err := discovery.NewDiscoveryClientForConfig(connection)
	return &Cluster{REST: client, Config: connection, Discovery: served, Context: contextName}, err
}

func (c *Cluster) String() string { return fmt.Sprintf("context %q (%s)", c.Context, c.Config.Host) }

// Core starts a request to the core API group. client-go's typed client for it would add megabytes to the program.
func (c *Cluster) Core(method string) *rest.Request {
	return c.Discovery.RESTClient().Verb(method).AbsPath("/api/v1")
}

// View is the cluster as a function sees it.
func (c *Cluster) View() functions.View { return reconcile.NewView(c, time.Now) }

// Serves reports whether the cluster serves a kind. It uses discovery, which every authenticated user may
// read.
func (c *Cluster) Serves(kind functions.Kind) (bool, error) {
	served, err := c.resources(kind.APIVersion)
	return slices.ContainsFunc(served, func(r metav1.APIResource) bool { return r.Name == kind.Resource }), err
}

// Discover gives a kind its plural and scope. It returns the kind unchanged if the cluster does not serve it.
func (c *Cluster) Discover(kind functions.Kind) (functions.Kind, error) {
	served, err := c.resources(kind.APIVersion)
	for _, resource := range served {
		if resource.Kind == kind.Name && !strings.Contains(resource.Name, "/") { // A subresource may have the same kind.
			kind.Resource, kind.Namespaced = resource.Name, resource.Namespaced
		}
	}
	return kind, err
}

func (c *Cluster) resources(apiVersion string) ([]metav1.APIResource, error) {
	served, err := c.Discovery.ServerResourcesForGroupVersion(apiVersion)
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return served.APIResources, nil
}
