package cli

import (
	"context"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
)

// deployedReadsSecrets reports whether the deployed file of a function in YAML does. What that has written may then be
// secret, though an edited file shows no sign of it.
func deployedReadsSecrets(ctx context.Context, cluster *deployed.Cluster, f *loaded.Function) bool {
	if !yamlfn.IsYAML(f.Function) {
		return false
	}
	settings, _ := cluster.Settings(ctx, f.Namespace, f.Name) // Whoever may not read them has been told.
	if settings == nil {
		return false
	}
	running, err := loaded.Load(yamlfn.Named(f.Name), settings.Settings())
	return err != nil || slices.Contains(running.ReadKinds(), functions.Secrets)
}
