package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/internal/command/approval"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/command/preview"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/fieldcheck"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

// inputFlags choose what a command that only reads looks at: a cluster or files, and the settings.
type inputFlags struct {
	connection *connectionFlags
	settings   settingsFlags
	files      []string
}

func (i *inputFlags) addTo(command *cobra.Command) {
	command.Flags().StringArrayVarP(&i.files, "filename", "f", nil, "read objects from a file, a folder or - in place of a cluster; 64 MiB in all")
	i.connection = addConnectionFlags(command)
	i.settings.addTo(command)
}

// heading opens the JSON of plan, sweep and explain.
type heading struct {
	Function string `json:"function"`
	Source   string `json:"source"`
	// Settings says where the SettingValues came from. Those include the defaults.
	Settings      string            `json:"settings"`
	SettingValues map[string]string `json:"settingValues"`
}

func headingOf(f *loaded.Function, source string, settings settingsfile.File) heading {
	values := settings.Settings()
	_, _ = loaded.Load(f.Function, values) // They have been loaded once. This time only notes which are read.
	effective := values.Effective()
	effective["CLUSTERFN_NAMESPACE"] = f.Namespace
	effective["CLUSTERFN_MODE"], effective["CLUSTERFN_MAX_REMOVALS"] = string(f.Mode), f.MaxRemovals.String() // The function may state its own.
	return heading{f.Name, source, settings.Name, effective}
}

// input is a function, and the objects to look at.
type input struct {
	heading
	function *loaded.Function
	cluster  kube.Client
	// live is nil for files.
	live  *deployed.Cluster
	saved approval.Settings
	// checked is set for a function in YAML that is planned from files.
	checked *fieldcheck.Checked
}

func (o offer) open(command *cobra.Command, name string, flags inputFlags) (*input, error) {
	var connection *connectionFlags
	if flags.files == nil {
		connection = flags.connection
	}
	function, err := o.choose(name, connection)
	if err != nil {
		return nil, err
	}
	in := &input{}
	if connection != nil {
		if in.live, err = flags.connection.Connect(); err != nil {
			return nil, err
		}
	}
	settings, err := flags.connection.liveSettings(command.Context(), in.live, function, flags.settings, true, kindsInFiles(command, flags.files))
	if err != nil {
		return nil, err
	}
	if in.function, err = in.saved.Capture(settings).Load(function.Function); err != nil {
		return nil, err
	}
	if in.live != nil {
		noteIfSole(command.Context(), in.live, in.function)
		in.function.DeployedReadsSecrets = deployedReadsSecrets(command.Context(), in.live, in.function)
		in.heading, in.cluster = headingOf(in.function, in.live.String(), settings), in.live
		if function.InCatalog {
			in.cluster = withoutCRDs(command, in.live, in.function)
		}
		return in, flags.connection.checkFields(function, settings)
	}
	in.heading = headingOf(in.function, strings.Join(flags.files, ", "), settings)
	given, err := readFiles(command, in.function, flags.files)
	if err != nil {
		return nil, err
	}
	if in.checked, err = flags.connection.checkFieldsAmong(given.Trees, function, settings); err != nil {
		return nil, err
	}
	in.cluster, err = clusterOfFiles(command, in.function, flags.files, given)
	return in, err
}

// newPreview returns one whose writes are checked: by the API server, or else against the schemas.
func (in *input) newPreview() (*preview.Preview, error) {
	run, err := preview.New(in.function, in.cluster)
	if err != nil {
		return nil, err
	}
	if in.live != nil {
		run.AskServer(in.cluster)
	} else {
		run.CheckFields(in.checked)
	}
	return run, nil
}
