package cli

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/catalog"
	"github.com/clusterfn/clusterfn/internal/command/manifests"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/functionfile"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
	"github.com/clusterfn/clusterfn/internal/text/nearest"
)

func catalogCommand() *cobra.Command {
	var source bool
	command := &cobra.Command{
		Use:   "catalog [NAME]",
		Short: "List the ready-made functions, or show one's params",
		Example: `  clusterfn catalog
  clusterfn catalog mirror
  clusterfn catalog mirror --source > my-mirror.fn.yaml`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: catalog.Names(),
		RunE: func(command *cobra.Command, names []string) error {
			if len(names) == 0 && source {
				return fmt.Errorf("--source is for one function; name it, as in clusterfn catalog %s --source", catalog.Names()[0])
			} else if len(names) == 0 {
				return listCatalog(command)
			}
			return showFromCatalog(command, names[0], source)
		},
	}
	command.Flags().BoolVar(&source, "source", false, "print the function's file, to read or to start one of your own from")
	return command
}

func listCatalog(command *cobra.Command) error {
	for _, name := range catalog.Names() {
		chosen, err := functionfile.FromCatalog(name)
		if err != nil {
			return err
		}
		say(command, "%-19s %s", name, chosen.Summary)
	}
	say(command, "")
	say(command, "For one's params: clusterfn catalog NAME. For what it would do here: clusterfn plan NAME.")
	return nil
}

func showFromCatalog(command *cobra.Command, name string, source bool) error {
	if catalog.Text(name) == nil {
		return fmt.Errorf("the catalogue has no %q; %s", name, nearest.Cure(name, catalog.Names()))
	}
	chosen, err := functionfile.FromCatalog(name)
	if err != nil {
		return err
	}
	if source {
		_, err := command.OutOrStdout().Write(chosen.File.Text())
		return err
	}
	say(command, "%s.", chosen.Summary)
	say(command, "")
	for _, param := range chosen.File.Params() {
		say(command, "%s=%s", param.Setting, param.Default)
		say(command, "    %s", cmp.Or(param.About, param.Name))
	}
	say(command, "")
	say(command, "To preview it: clusterfn plan %s", name)
	say(command, "To switch it on, give the chart: --set functions.%s.enabled=true", name)
	return nil
}

// catalogInstalls returns the catalogue as a chart has it: with the folder's settings of each, in one group.
func (options manifestsOptions) catalogInstalls(command *cobra.Command) (installs []manifests.Install, _ error) {
	for _, name := range catalog.Names() {
		chosen, err := functionfile.FromCatalog(name)
		if err != nil {
			return nil, err
		}
		if options.holdsOwnFile(name) {
			continue
		}
		settings, err := options.settingsOf(command, chosen)
		if err != nil {
			return nil, err
		}
		if _, grouped := settings.Values[loaded.GroupVariable]; !grouped {
			settings = settings.With(loaded.GroupVariable, catalog.Group)
		}
		installs = append(installs, manifests.Install{Function: chosen.Function, Settings: settings})
	}
	return installs, nil
}

// holdsOwnFile reports whether the folder has a function of the user's under a name of the catalogue.
func (options manifestsOptions) holdsOwnFile(name string) bool {
	kept, _ := settingsfile.Read(filepath.Join(options.output, name, manifests.SettingsName))
	return kept.Values[yamlfn.FileVariable] == name+yamlfn.Suffix
}
