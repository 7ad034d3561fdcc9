package deployed

import (
	"cmp"
	"errors"

	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/client-go/rest"
)

// ConnectWith is Connect from kubectl's flags.
func ConnectWith(c *genericclioptions.ConfigFlags) (*Cluster, error) {
	loader := c.ToRawKubeConfigLoader()
	kubeconfig, err := loader.RawConfig()
	if err != nil {
		return nil, err
	}
	// With no kubeconfig, kubectl's flags would try localhost:8080.
	if _, podErr := rest.InClusterConfig(); podErr != nil && *c.APIServer == "" && *c.ClusterName == "" && cmp.Or(*c.Context, kubeconfig.CurrentContext) == "" {
		return nil, errors.New("no cluster: set KUBECONFIG, or give --kubeconfig or --context")
	}
	connection, err := loader.ClientConfig()
	if err != nil {
		return nil, err
	}
	return Connect(connection, cmp.Or(*c.Context, kubeconfig.CurrentContext, "none"))
}
