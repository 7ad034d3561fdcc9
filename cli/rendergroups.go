package cli

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/internal/command/manifests"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/functionfile"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

// withGroup takes the group from the flag, else from the settings, else from those that the folder holds.
func (options manifestsOptions) withGroup(settings, kept settingsfile.File) settingsfile.File {
	group, named := settings.Values[loaded.GroupVariable]
	if options.group != nil {
		group = *options.group
	} else if !named {
		group = kept.Values[loaded.GroupVariable]
	}
	if group == "" && !named {
		return settings
	}
	return settings.With(loaded.GroupVariable, group)
}

// withFellows adds the folder's other members of each group that a function joins, stays in or leaves. A group is
// rendered whole, or applying it would stop those.
func (o offer) withFellows(command *cobra.Command, installs []manifests.Install, options manifestsOptions) ([]manifests.Install, error) {
	saved, err := manifests.SavedGroups(options.output)
	if err != nil {
		return nil, err
	}
	touched := sets.New[string]()
	for _, install := range installs {
		name, unit := install.Function.Name, install.Unit()
		if unit != name {
			if err := o.checkGroupName(unit, options.output); err != nil {
				return nil, err
			}
			touched.Insert(unit)
		}
		if left := saved[name]; left != "" && left != unit {
			touched.Insert(left)
			warn(command, "%s leaves the group %s. Apply %s first, and then %s.", name, left, filepath.Join(options.output, unit), filepath.Join(options.output, left))
		}
		delete(saved, name)
	}
	if options.output == standardOutput && len(touched) > 0 && !options.shared {
		warn(command, "This is the whole group. Applying it stops any member that is not named here.")
	}
	for _, name := range slices.Sorted(maps.Keys(saved)) {
		if !touched.Has(saved[name]) {
			continue
		}
		fellow, err := o.savedInstall(name, options)
		if err != nil {
			return nil, fmt.Errorf("%s is in the group %s too: %w", name, saved[name], err)
		}
		installs = append(installs, fellow)
	}
	for _, group := range sets.List(touched) {
		if !slices.ContainsFunc(installs, func(install manifests.Install) bool { return install.Unit() == group }) {
			warn(command, "No function is left in the group %s. In place of applying %s, delete it, and run clusterfn remove %[1]s.", group, filepath.Join(options.output, group))
		}
	}
	return installs, nil
}

func (o offer) checkGroupName(group, output string) error {
	_, unknown := loaded.Find(o, group)
	if _, err := os.Stat(filepath.Join(output, group, manifests.SettingsName)); err == nil || unknown == nil {
		return fmt.Errorf("the group %s: a function has that name; choose another", group)
	}
	return nil
}

func (o offer) savedInstall(name string, options manifestsOptions) (manifests.Install, error) {
	settings, err := settingsfile.Read(filepath.Join(options.output, name, manifests.SettingsName))
	if err != nil {
		return manifests.Install{}, err
	}
	function, err := functionfile.FindSaved(o, name, settings)
	return options.withRuntime(manifests.Install{Function: function, Settings: settings}), err
}
