package cli

import (
	"context"
	"fmt"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/functionfile"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

// connectionFlags are kubectl's, except that --namespace is where the function is installed, and does not
// default to the namespace of the kubeconfig's context.
type connectionFlags struct {
	deployed.Flags
	namespace string
	command   *cobra.Command
}

func addConnectionFlags(command *cobra.Command) *connectionFlags {
	c := &connectionFlags{command: command}
	c.AddTo(command.Flags())
	command.Flags().StringVarP(&c.namespace, "namespace", "n", "", "the function's own namespace (default clusterfn); it does not narrow the objects")
	return c
}

// home returns the namespace in which the function is installed.
func (c *connectionFlags) home() string {
	return settingsfile.Of("", map[string]string{"CLUSTERFN_NAMESPACE": c.namespace}).Settings().Namespace()
}

// liveSettings returns the settings from --settings, else those of the deployed function, else the defaults.
// Their Name says which. cluster may be nil. If lenient is set and the user may not read the deployed
// settings, it uses the defaults instead of failing. Custom kinds come from the given sources, else from the cluster.
func (c *connectionFlags) liveSettings(
	ctx context.Context, cluster *deployed.Cluster, function functionfile.Choice, flags settingsFlags, lenient bool, kinds ...functionfile.Kinds,
) (settingsfile.File, error) {
	settings, err := flags.resolve(func() (settingsfile.File, error) {
		defaults := settingsfile.Of("the built-in defaults", nil)
		if cluster == nil {
			return defaults, nil
		}
		found, err := cluster.Settings(ctx, c.home(), function.Name)
		switch {
		case lenient && kube.Code(err) == http.StatusForbidden:
			defaults.Name += ", since you may not read the deployed ones"
		case err != nil:
			return defaults, fmt.Errorf("cannot read the deployed settings in %s: %w", cluster, err)
		case found != nil:
			served, warnings := found.AsServed(function.Function)
			for _, warning := range warnings {
				warn(c.command, "In %s: %s", served.Name, warning)
			}
			return served, nil
		default:
			defaults.Name += ", since it is not deployed in the namespace " + c.home()
		}
		return defaults, nil
	})
	if err != nil {
		return settings, err
	}
	if c.namespace != "" {
		settings = settings.With("CLUSTERFN_NAMESPACE", c.namespace)
	}
	return function.Bind(settings, append(kinds, c.discover)...)
}

// live connects to the cluster, and loads a function with its liveSettings.
func (o offer) live(ctx context.Context, name string, connection *connectionFlags, flags settingsFlags, lenient bool) (
	cluster *deployed.Cluster, settings settingsfile.File, f *loaded.Function, _ error,
) {
	function, err := o.choose(name, connection)
	if err == nil {
		cluster, err = connection.Connect()
	}
	if err == nil {
		settings, err = connection.liveSettings(ctx, cluster, function, flags, lenient)
	}
	if err == nil {
		err = connection.checkFields(function, settings)
	}
	if err == nil {
		f, err = settings.Load(function.Function)
	}
	if err == nil {
		noteIfSole(ctx, cluster, f)
	}
	return cluster, settings, f, err
}
