package cli

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/operator/manifests"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

// standardOutput is the value of -o that prints.
const standardOutput = "-"

type manifestsOptions struct {
	manifests.Options
	output, images string
	settings       settingsFlags
}

func (o offer) manifestsCommand() *cobra.Command {
	var options manifestsOptions
	command := &cobra.Command{
		Use:   "manifests [FUNCTION...]",
		Short: "Render a kustomize folder that installs functions",
		Long: "Render a kustomize folder that installs the named functions, or all. Its top installs the first of them.\n" +
			"A top kustomization.yaml that is already in the folder is kept. So is a settings.env, unless --settings is given.\n" +
			"With -o -, print the objects of the named functions, or of the first, with their CRDs and Namespace.",
		Example: `  clusterfn manifests -o deploy --registry registry.example.com/clusterfn
  clusterfn manifests expand-template -o deploy --set CLUSTERFN_RULES=rules.yaml
  clusterfn manifests annotate-pv -o - --images images.txt | kubectl apply -f -`,
		ValidArgsFunction: o.complete(true),
		RunE:              func(command *cobra.Command, names []string) error { return o.manifests(command, names, options) },
	}
	flags := command.Flags()
	flags.StringVarP(&options.output, "output", "o", "deploy", "the folder to write, or - to print the objects for kubectl apply -f -")
	flags.StringVarP(&options.Namespace, "namespace", "n", "", "the functions' own namespace (default clusterfn)")
	flags.StringVar(&options.Registry, "registry", "", "where the images are, each under its function's name")
	flags.StringVar(&options.images, "images", "", "a file of images with digests, as make images writes it; --registry moves them")
	flags.StringVar(&options.PullSecret, "pull-secret", "", "an image pull Secret in the namespace")
	flags.StringVar(&options.Broker, "broker", "", "use this existing Broker in the namespace for all, not one for each function")
	flags.StringVar(&options.BrokerClass, "broker-class", "", "make the Brokers of this class")
	flags.StringVar(&options.BrokerConfig, "broker-config", "", "the Brokers' spec.config, as [NAMESPACE/]NAME")
	options.settings.addTo(command)
	return command
}

// pick returns the named functions, or all.
func (o offer) pick(names []string) (picked []functions.Function, _ error) {
	if len(names) == 0 {
		return o, nil
	}
	for i, name := range names {
		function, err := loaded.Find(o, name)
		if err != nil {
			return nil, err
		}
		if slices.Index(names, name) == i {
			picked = append(picked, function)
		}
	}
	return picked, nil
}

func (o offer) manifests(command *cobra.Command, names []string, options manifestsOptions) error {
	picked, err := o.pick(names)
	if err != nil {
		return err
	}
	if options.output == standardOutput && len(names) == 0 && len(picked) > 1 {
		picked = picked[:1] // As the top of a folder does: nobody should install every function by accident.
		warn(command, "Printing only %s. Name the functions for others.", picked[0].Name)
	}
	if err := options.settings.fitFor(picked); err != nil {
		return err
	}
	var installs []manifests.Install
	for _, function := range picked {
		settings, err := options.settings.resolve(func() (settingsfile.File, error) { return keptSettings(options.output, function) })
		if err != nil {
			return err
		}
		installs = append(installs, manifests.Install{Function: function, Settings: settings})
	}
	if options.Images, err = readImages(options.images, options.Registry, picked); err != nil {
		return err
	}
	folder, err := manifests.Render(installs, options.Options)
	if err != nil {
		return err
	}
	if options.output != standardOutput {
		return writeFolder(command, folder, options.output, picked[0])
	}
	stream, err := folder.Build(installs)
	if err == nil {
		_, err = command.OutOrStdout().Write(stream)
	}
	return err
}

// writeFolder saves a rendered folder, and says how to install its first function.
func writeFolder(command *cobra.Command, folder manifests.Folder, output string, first functions.Function) error {
	// Keep an existing top-level kustomization.yaml. If it changed to name another function, a GitOps tool
	// that syncs it would prune the one that it named before.
	toApply := []string{output}
	if top, err := os.ReadFile(filepath.Join(output, manifests.Top)); err == nil && !bytes.Equal(top, folder[manifests.Top]) {
		delete(folder, manifests.Top)
		toApply = []string{filepath.Join(output, "shared"), filepath.Join(output, first.Name)}
	}
	if first.CRDs != nil {
		toApply = slices.Insert(toApply, 0, filepath.Join(output, "crds", first.Name))
	}
	for _, name := range slices.Sorted(maps.Keys(folder)) {
		file := filepath.Join(output, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, folder[name], 0o644)); err != nil { //nolint:gosec // Manifests hold no secret.
			return err
		}
	}
	say(command, "Wrote %d files. To install %s:", len(folder), first.Name)
	for _, applied := range toApply {
		say(command, "  kubectl apply -k %s", applied)
	}
	return nil
}

// keptSettings returns the user's settings from an earlier rendering, else the shipped ones.
func keptSettings(output string, function functions.Function) (settingsfile.File, error) {
	kept, err := settingsfile.Read(filepath.Join(output, function.Name, "settings.env"))
	if output == standardOutput || errors.Is(err, os.ErrNotExist) {
		return settingsfile.Parse("the shipped settings", function.Settings, ".")
	}
	return kept, err
}

// pinnedImage is REPOSITORY[:TAG]@DIGEST.
var pinnedImage = regexp.MustCompile(`^(\S+/[^\s:/@]+)(?::[^\s/@]+)?(@sha256:[0-9a-f]{64})$`)

// readImages reads a file of images, and keys each by the last element of its repository, which is the
// function's name.
func readImages(file, registry string, picked []functions.Function) (map[string]string, error) {
	if file == "" {
		return nil, nil
	}
	text, err := textfile.Read(file, textfile.MiB)
	if err != nil {
		return nil, err
	}
	images := map[string]string{}
	for i, line := range strings.Split(string(text), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		parts := pinnedImage.FindStringSubmatch(line)
		if parts == nil {
			return nil, fmt.Errorf("%s:%d: write an image as REGISTRY/FUNCTION@sha256:DIGEST", file, i+1)
		}
		repository, digest, name := parts[1], parts[2], path.Base(parts[1])
		if images[name] != "" && !strings.HasSuffix(images[name], digest) {
			return nil, fmt.Errorf("%s:%d: a second image for %s; keep one", file, i+1, name)
		}
		if registry != "" {
			repository = strings.TrimSuffix(registry, "/") + "/" + name
		}
		images[name] = repository + digest
	}
	for _, function := range picked {
		if images[function.Name] == "" {
			return nil, fmt.Errorf("%s has no image for %s; add one, or name only the functions that it has", file, function.Name)
		}
	}
	return images, nil
}
