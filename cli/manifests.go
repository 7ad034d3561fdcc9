package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/internal/command/manifests"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/functionfile"
)

// standardOutput is the value of -o that prints.
const standardOutput = "-"

type manifestsOptions struct {
	manifests.Options
	output, images, chart string
	runtime               loaded.Runtime
	shared, listPrograms  bool
	// group is nil unless the flag is given.
	group    *string
	settings settingsFlags
	// connection is used only to learn the kinds and fields of a function in YAML.
	connection *connectionFlags
}

func (o offer) manifestsCommand() *cobra.Command {
	var options manifestsOptions
	command := &cobra.Command{
		Use:   "manifests [FUNCTION...]",
		Short: "Render a kustomize folder that installs functions",
		Long: "Render a kustomize folder that installs the named functions, or all. Its top installs the first of them.\n" +
			"Edits to a kustomization.yaml are kept. So is a settings.env, unless --settings is given, and so are the runtime and the group.\n" +
			"With -o -, print the objects of the named functions, or of the first. Their Namespace and CRDs need --shared.",
		Example: `  clusterfn manifests -o deploy --registry registry.example.com/clusterfn
  clusterfn manifests -o deploy --runtime standalone --images images.txt
  clusterfn manifests -o deploy --chart deploy/chart
  clusterfn manifests expand-template -o deploy --set CLUSTERFN_RULES=rules.yaml
  clusterfn manifests hello.fn.yaml -o deploy --registry registry.example.com/clusterfn
  clusterfn manifests hello.fn.yaml annotate-pv --group chores -o deploy
  clusterfn manifests annotate-pv -o - --shared | kubectl apply -f -
  clusterfn manifests annotate-pv -o - --images images.txt | kubectl apply -f -`,
		ValidArgsFunction: o.complete(true),
		RunE:              func(command *cobra.Command, names []string) error { return o.manifests(command, names, options) },
	}
	flags := command.Flags()
	flags.StringVarP(&options.output, "output", "o", "deploy", "the folder to write, or - to print the objects for kubectl apply -f -")
	flags.BoolVar(&options.shared, "shared", false, "with -o -, print only the Namespace and the CRDs, which outlast any one function")
	flags.BoolVar(&options.listPrograms, "list-programs", false, "write nothing, and print the Go package of each image that the functions need")
	flags.Func("runtime", "the `runtime`: knative, or standalone for a Deployment that needs none (default the folder's, else knative)", options.runtime.Decode)
	flags.Func("group", "run the functions in the pod of the group of this `name`, or with --group= take them out of theirs", func(name string) error {
		options.group = &name
		return nil
	})
	flags.StringVar(&options.chart, "chart", "", "also write a Helm chart, with the same settings as its defaults, to this folder")
	flags.StringVarP(&options.Namespace, "namespace", "n", "", "the functions' own namespace (default clusterfn)")
	flags.StringVar(&options.Registry, "registry", "", "where the images are, each under its function's name")
	flags.StringVar(&options.images, "images", "", "a file of images with digests, as make images writes it; --registry moves them")
	flags.StringVar(&options.PullSecret, "pull-secret", "", "an image pull Secret in the namespace")
	flags.StringVar(&options.Broker, "broker", "", "use this existing Broker in the namespace for all, not one for each function")
	flags.StringVar(&options.BrokerClass, "broker-class", "", "make the Brokers of this class")
	flags.StringVar(&options.BrokerConfig, "broker-config", "", "the Brokers' spec.config, as [NAMESPACE/]NAME")
	options.settings.addTo(command)
	options.connection = &connectionFlags{command: command}
	flags.StringVar(&options.connection.Kubeconfig, "kubeconfig", "", "the kubeconfig with which to look up the kinds and fields of a *.fn.yaml")
	flags.StringVar(&options.connection.CurrentContext, "context", "", "the context in that kubeconfig")
	return command
}

func (o offer) manifests(command *cobra.Command, names []string, options manifestsOptions) error {
	picked, err := o.pick(names, nil)
	if err != nil {
		return err
	}
	if options.shared && options.output != standardOutput {
		return errors.New("--shared goes with -o -; a folder always has shared and crds")
	}
	if options.output == standardOutput && len(names) == 0 && len(picked) > 1 {
		picked = picked[:1] // As the top of a folder does: nobody should install every function by accident.
		warn(command, "Printing only %s. Name the functions for others.", picked[0].Name)
	}
	if err := options.settings.fitFor(picked); err != nil {
		return err
	}
	installs, err := options.installsOf(command, picked)
	if err != nil {
		return err
	}
	if installs, err = o.withFellows(command, installs, options); err != nil {
		return err
	}
	// This comes before the list of programs, so that make images stops before it builds any.
	chart, err := options.planChart(command, installs, len(names) == 0 && manifests.IsOurs(o[0]))
	if err != nil {
		return err
	}
	if options.listPrograms {
		return listPrograms(command, installs)
	}
	if options.Images, err = readImages(options.images, options.Registry, installs); err != nil {
		return err
	}
	if options.Images != nil && options.Images[manifests.CommandLine.Name] == "" && options.Registry == "" && options.output != standardOutput {
		warn(command, "%s has no image for %s, which only the optional CronJobs in doctor/ need. make images DOCTOR=true adds it.", options.images, manifests.CommandLine.Name)
	}
	folder, err := manifests.Render(installs, options.Options)
	if err != nil {
		return err
	}
	if chart != nil {
		if err := chart.write(command, options); err != nil {
			return err
		}
	}
	if options.output != standardOutput {
		if len(names) == 0 {
			installs = slices.DeleteFunc(slices.Clone(installs), func(install manifests.Install) bool { return install.Unit() != installs[0].Unit() })
		}
		return writeFolder(command, folder, options.output, installs)
	}
	build := folder.Build
	if options.shared {
		build = folder.BuildShared
	}
	stream, err := build(installs)
	if err == nil {
		_, err = command.OutOrStdout().Write(stream)
	}
	return err
}

func (options manifestsOptions) installsOf(command *cobra.Command, picked []functionfile.Choice) ([]manifests.Install, error) {
	var installs []manifests.Install
	for _, function := range picked {
		if function.InCatalog && options.holdsOwnFile(function.Name) {
			return nil, fmt.Errorf("%s has a function of your own named %s; give the path of its file, or delete that folder to render the catalogue's",
				filepath.Join(options.output, function.Name), function.Name)
		}
		settings, err := options.settingsOf(command, function)
		if err != nil {
			return nil, err
		}
		installs = append(installs, options.withRuntime(manifests.Install{Function: function.Function, Settings: settings}))
		if function.File != nil && options.images+options.Registry == "" && !options.shared && !options.listPrograms {
			warn(command, "%s needs the image %s. Say where it is with --registry or --images, or apply through ko.", function.Name, yamlfn.Program)
		}
	}
	return installs, nil
}
