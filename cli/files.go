package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/internal/operator/preview"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

const maxInputBytes = 64 * textfile.MiB

// clusterOfFiles reads the values of -f into a cluster in memory.
func clusterOfFiles(command *cobra.Command, f *loaded.Function, paths []string) (kube.Client, error) {
	files, err := expandFolders(paths)
	if err != nil {
		return nil, err
	}
	var trees []*objects.Tree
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
			return nil, err
		}
		if total += len(text); total > maxInputBytes {
			return nil, fmt.Errorf("%s: takes the input past its limit of 64 MiB; plan from the cluster, or in parts", file)
		}
		found, err := objects.Read(file, text)
		if err != nil {
			return nil, err
		}
		trees = append(trees, found...)
	}
	if total == 0 {
		return nil, fmt.Errorf("%s: nothing to read; give YAML or JSON, as kubectl get -o yaml prints it", strings.Join(paths, ", "))
	}
	f.Parallelism = 1 // So that the same files give the same plan.
	return preview.ClusterOf(f, trees)
}

// expandFolders replaces each folder in paths with the YAML and JSON files below it.
func expandFolders(paths []string) (files []string, _ error) {
	for _, path := range paths {
		if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name))) {
				files = append(files, filepath.Join(path, name))
			}
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return files, nil
}
