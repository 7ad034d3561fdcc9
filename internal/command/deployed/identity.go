package deployed

import (
	"context"
	"fmt"
	"net/http"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	authenticationv1client "k8s.io/client-go/kubernetes/typed/authentication/v1"
)

// User returns the name by which the API server knows the caller.
func (c *Cluster) User(ctx context.Context) (string, error) {
	client, err := authenticationv1client.NewForConfig(c.Config)
	if err != nil {
		return "", err
	}
	review, err := client.SelfSubjectReviews().Create(ctx, &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	if err != nil {
		return "", fmt.Errorf("cannot tell who you are: %w", err)
	}
	return review.Status.UserInfo.Username, nil
}

// ID tells the cluster from all others, whatever its address or context. Kubernetes has no ID of its own, so
// it is the UID of the namespace kube-system, which cannot be deleted.
func (c *Cluster) ID(ctx context.Context) (types.UID, error) {
	var system corev1.Namespace
	if err := c.Core(http.MethodGet).Resource("namespaces").Name(metav1.NamespaceSystem).Do(ctx).Into(&system); err != nil {
		return "", fmt.Errorf("cannot tell which cluster this is without reading the namespace kube-system: %w", err)
	}
	return system.UID, nil
}
