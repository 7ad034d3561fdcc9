package cli

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/manifests"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/functionfile"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

// This file works out the settings of a rendering from its flags, and from the rendering before it.

const modeVariable = "CLUSTERFN_MODE"

func (options manifestsOptions) settingsOf(command *cobra.Command, function functionfile.Choice) (settingsfile.File, error) {
	kept, unreadable := keptSettings(options.output, function.Function)
	settings, err := options.settings.resolve(func() (settingsfile.File, error) { return kept, unreadable })
	if err != nil {
		return settings, err
	}
	settings = options.withGroup(settings, kept)
	if settings, err = function.Bind(settings, options.connection.discover); err != nil {
		return settings, err
	}
	if err := options.connection.checkFields(function, settings); err != nil {
		return settings, err
	}
	current, err := settings.Load(function.Function)
	if err != nil {
		return settings, err
	}
	switch given := loaded.ParseMode(settings.Values[modeVariable]); {
	case !current.ModeIsStated && loaded.ParseMode(kept.Values[modeVariable]) == loaded.Report:
		warn(command, "%s names no mode, so %s stays in report mode. To switch it on, set %s=apply.", settings.Name, function.Name, modeVariable)
		settings = settings.With(modeVariable, string(loaded.Report))
	case given != "" && current.Reserved.StatedMode != "" && given != loaded.Mode(current.Reserved.StatedMode):
		warn(command, "%s has mode: %s, and its settings have %s=%s. It only reports until neither says report.", function.Name, current.Reserved.StatedMode, modeVariable, given)
	}
	return withFormer(command, settings, kept, current), nil
}

// withFormer lets a function in YAML keep the rights to clear away what the folder's earlier file has made.
func withFormer(command *cobra.Command, settings, kept settingsfile.File, current *loaded.Function) settingsfile.File {
	if kept.Values[yamlfn.FileVariable] == "" {
		return settings
	}
	// Confining a function to some namespaces drops no child.
	const confinement = "CLUSTERFN_WATCH_NAMESPACES"
	earlier, err := loaded.Load(yamlfn.Named(current.Name), kept.With(confinement, settings.Values[confinement]).Settings())
	if err != nil {
		warn(command, "Cannot tell which children the earlier %s had: %v. Once it is deployed, %s names any that are left.", current.Name, err, current.Command("doctor"))
		return settings
	}
	former := current.FormerSince(earlier)
	if former == nil && current.Former == nil {
		return settings
	}
	return settings.With(loaded.FormerVariable, former.String())
}

// withRuntime takes the runtime from the flag, else from the settings, else from what the folder holds.
func (options manifestsOptions) withRuntime(install manifests.Install) manifests.Install {
	const variable = "CLUSTERFN_RUNTIME"
	_, named := install.Settings.Values[variable]
	runtime := options.runtime
	if _, err := os.Stat(filepath.Join(options.output, install.Unit(), manifests.DeploymentFile)); err == nil && runtime == "" && !named {
		runtime = loaded.Standalone
	}
	if runtime != "" && (runtime != loaded.Knative || named) {
		install.Settings = install.Settings.With(variable, string(runtime))
	}
	return install
}

// keptSettings returns the user's settings from an earlier rendering, else the shipped ones.
func keptSettings(output string, function functions.Function) (settingsfile.File, error) {
	kept, err := settingsfile.Read(filepath.Join(output, function.Name, manifests.SettingsName))
	if output == standardOutput || errors.Is(err, os.ErrNotExist) {
		return settingsfile.Parse("the shipped settings", function.Settings, ".")
	}
	return kept, err
}
