package testbed

import (
	"k8s.io/client-go/kubernetes"

	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
)

// Typed returns client-go's typed clients, as cluster-admin. Only tests have them, since they are large.
func Typed(cluster *sandbox.Cluster) *kubernetes.Clientset {
	return kubernetes.NewForConfigOrDie(cluster.Admin)
}
