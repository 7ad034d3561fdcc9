package deployed

import (
	"context"
	"fmt"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// User returns the name by which the API server knows the caller.
func (c *Cluster) User(ctx context.Context) (string, error) {
	review, err := c.Typed.AuthenticationV1().SelfSubjectReviews().Create(ctx, &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	if err != nil {
		return "", fmt.Errorf("cannot tell who you are: %w", err)
	}
	return review.Status.UserInfo.Username, nil
}

// ID tells the cluster from all others, whatever its address or context. Kubernetes has no ID of its own, so
// it is the UID of the namespace kube-system, which cannot be deleted.
func (c *Cluster) ID(ctx context.Context) (types.UID, error) {
	system, err := c.Typed.CoreV1().Namespaces().Get(ctx, metav1.NamespaceSystem, metav1.GetOptions{})
	if err != nil {
		return "", fmt.Errorf("cannot tell which cluster this is without reading the namespace kube-system: %w", err)
	}
	return system.UID, nil
}
