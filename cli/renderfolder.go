package cli

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/internal/command/manifests"
)

// writeFolder saves a rendered folder, and says how to install the functions.
func writeFolder(command *cobra.Command, folder manifests.Folder, output string, installs []manifests.Install) error {
	written, err := saveFolder(command, folder, output, "Put the change in the kustomization.yaml beside it, as a patch")
	if err != nil {
		return err
	}
	toApply := []string{filepath.Join(output, manifests.SharedFolder)}
	var units []string
	for _, install := range installs {
		name := install.Function.Name
		if install.Function.CRDs != nil {
			toApply = append(toApply, filepath.Join(output, "crds", name))
		}
		if install.Unit() != name && manifests.TopLists(output, name) {
			warn(command, "%s lists %s, whose folder no longer has what runs it. List %s in its place.", filepath.Join(output, manifests.Top), name, install.Unit())
		}
		if !slices.Contains(units, install.Unit()) {
			units = append(units, install.Unit())
		}
	}
	for _, unit := range units {
		folder := filepath.Join(output, unit)
		if manifests.TopLists(output, unit) {
			folder = output
		}
		if !slices.Contains(toApply, folder) {
			toApply = append(toApply, folder)
		}
	}
	if manifests.TopLists(output, manifests.SharedFolder) {
		warn(command, "%s lists %s, so kubectl delete -k %s would delete the Namespace, with every function in it. Take that line out.",
			filepath.Join(output, manifests.Top), manifests.SharedFolder, output)
	}
	say(command, "Wrote %d files. To install %s:", written, strings.Join(units, ", "))
	for _, applied := range toApply {
		say(command, "  kubectl apply -k %s", applied)
	}
	return nil
}

func saveFolder(command *cobra.Command, folder manifests.Folder, output, cure string) (written int, _ error) {
	saved, err := folder.Save(output)
	if err != nil {
		return 0, err
	}
	for _, file := range slices.Sorted(maps.Keys(saved.SetAside)) {
		warn(command, "%s had been edited. That text is now %s, and has no effect. %s.", file, saved.SetAside[file], cure)
	}
	return saved.Written, nil
}
