package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/internal/command/preview"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

const (
	maxInputBytes = 64 * textfile.MiB
	// maxNamed is how many skipped files, documents or kinds a warning names.
	maxNamed = 20
)

var inputSuffixes = []string{".yaml", ".yml", ".json"}

// readFiles reads the values of -f.
func readFiles(command *cobra.Command, f *loaded.Function, paths []string) (*objects.Selection, error) {
	files, skipped, err := textfile.Find(paths, inputSuffixes...)
	if err != nil {
		return nil, err
	}
	warnOfSkipped(command, "files not named *.yaml, *.yml or *.json", skipped)
	input := &objects.Selection{Kinds: f.ReadKinds(), ChildrenOf: f.Name}
	return input, readInput(command, files, input)
}

// clusterOfFiles puts those in a cluster in memory. It warns of what it skips, and of what is missing.
func clusterOfFiles(command *cobra.Command, f *loaded.Function, paths []string, input *objects.Selection) (kube.Client, error) {
	warnOfUnused(command, f, input)

	export := exportOf(f, input)
	if !slices.ContainsFunc(input.Kinds, input.Has) {
		return nil, fmt.Errorf("%s: nothing to read: there is no %s.\n%s", strings.Join(paths, ", "), kindNames(export.kinds), export.advice())
	}
	if export.lacking != nil {
		warn(command, "The input has no %s, so %s takes the cluster to have none.", kindNames(export.lacking), f.Name)
		command.PrintErrln(terminal.Lines(export.advice()))
	}
	includeLeftoversAmong(input.Trees, f)
	f.SoleInstallation = true
	f.Parallelism = 1 // So that the same files give the same plan.
	return preview.ClusterOf(f, input.Trees)
}

func readInput(command *cobra.Command, files []string, input *objects.Selection) (err error) {
	total := 0
	for _, file := range files {
		var text []byte
		if file == "-" {
			file = "standard input"
			text, err = textfile.ReadFrom(file, command.InOrStdin(), maxInputBytes)
		} else {
			text, err = textfile.Read(file, maxInputBytes)
		}
		if err != nil {
			return err
		}
		if total += len(text); total > maxInputBytes {
			return fmt.Errorf("%s: takes the input past its limit of 64 MiB; plan from the cluster, or in parts", file)
		}
		if err := input.Read(file, text); err != nil {
			return err
		}
	}
	return nil
}

func warnOfUnused(command *cobra.Command, f *loaded.Function, input *objects.Selection) {
	warnOfSkipped(command, "documents with no kind", input.NotObjects)
	var others []string
	kustomized := false
	for kind, count := range input.OtherKinds {
		others = append(others, fmt.Sprintf("%s (%d)", kind, count))
		kustomized = kustomized || kind.Kind == "Kustomization" && kind.Group != "kustomize.toolkit.fluxcd.io"
	}
	slices.Sort(others)
	warnOfSkipped(command, "kinds that "+f.Name+" does not read", others)
	if kustomized {
		warn(command, "A kustomization is not built. For what it builds, pipe kubectl kustomize FOLDER to -f -.")
	}
	for _, loss := range input.Losses[:min(maxNamed, len(input.Losses))] {
		warn(command, "%v", loss)
	}
	if more := len(input.Losses) - maxNamed; more > 0 {
		warn(command, "... and %d more like these.", more)
	}
}

func warnOfSkipped(command *cobra.Command, what string, names []string) {
	if len(names) > 0 {
		warn(command, "Skipped %s: %s", what, terminal.Some(names, ", ", maxNamed))
	}
}
