package deployed

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/pflag"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// Flags are kubectl's flags that choose a cluster and a user. kubectl's own package for them imports all of kustomize.
type Flags struct {
	Kubeconfig string
	clientcmd.ConfigOverrides
}

// AddTo adds all but --namespace, whose meaning differs between commands.
func (f *Flags) AddTo(flags *pflag.FlagSet) {
	names := clientcmd.RecommendedConfigOverrideFlags("")
	names.ClusterOverrideFlags.APIServer.ShortName = "s"
	// A flag with no name is left out.
	names.ContextOverrideFlags.Namespace = clientcmd.FlagInfo{}
	names.AuthOverrideFlags.Username = clientcmd.FlagInfo{}
	names.AuthOverrideFlags.Password = clientcmd.FlagInfo{}
	clientcmd.BindOverrideFlags(&f.ConfigOverrides, flags, names)
	flags.StringVar(&f.Kubeconfig, clientcmd.RecommendedConfigPathFlag, "", "Path to the kubeconfig file to use")
	flags.Func("as-user-extra", "Extra information on the user to impersonate, as `key=value`. It can be repeated", f.addUserExtra)
}

func (f *Flags) addUserExtra(extra string) error {
	key, value, assigns := strings.Cut(extra, "=")
	if !assigns {
		return errors.New("write key=value")
	}
	if f.AuthInfo.ImpersonateUserExtra == nil {
		f.AuthInfo.ImpersonateUserExtra = map[string][]string{}
	}
	f.AuthInfo.ImpersonateUserExtra[key] = append(f.AuthInfo.ImpersonateUserExtra[key], value)
	return nil
}

// Loader reads the kubeconfig that the flags choose.
func (f *Flags) Loader() clientcmd.ClientConfig {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = f.Kubeconfig
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &f.ConfigOverrides)
}

// Connect builds the clients for the cluster that the flags choose.
func (f *Flags) Connect() (*Cluster, error) {
	loader := f.Loader()
	kubeconfig, err := loader.RawConfig()
	if err != nil {
		return nil, err
	}
	contextName := cmp.Or(f.CurrentContext, kubeconfig.CurrentContext)
	if _, podErr := rest.InClusterConfig(); podErr != nil && cmp.Or(f.ClusterInfo.Server, f.Context.Cluster, contextName) == "" {
		return nil, errors.New("no cluster: set KUBECONFIG, or give --kubeconfig or --context")
	}
	connection, err := loader.ClientConfig()
	if err != nil {
		return nil, err
	}
	return Connect(connection, cmp.Or(contextName, "none"))
}
