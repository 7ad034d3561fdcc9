package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/command/leftovers"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// noteIfSole finds out whether a function may prune the children that earlier releases left unsigned.
func noteIfSole(ctx context.Context, cluster *deployed.Cluster, f *loaded.Function) {
	f.SoleInstallation = leftovers.Possible(f) && cluster.IsSole(ctx, f)
}

// includeLeftovers widens a function's sweep to what its earlier versions have left, wherever the user may look.
func includeLeftovers(command *cobra.Command, cluster *deployed.Cluster, f *loaded.Function) error {
	if !leftovers.Possible(f) {
		return nil
	}
	found, err := leftovers.Find(command.Context(), cluster, f)
	if err != nil {
		return fmt.Errorf("cannot look for children that %s no longer declares: %w", f.Name, err)
	}
	if len(found.Unlisted) > 0 {
		warn(command, "You may not list %d kinds, so a child that %s no longer declares may be missed.", len(found.Unlisted), f.Name)
	}
	f.Former = found.Former(f)
	return nil
}

// includeLeftoversAmong is includeLeftovers for objects from files.
func includeLeftoversAmong(trees []*objects.Tree, f *loaded.Function) {
	catalog := objects.Catalog(f.Kinds())
	var marked []deployed.Found
	for _, tree := range trees {
		if _, isChild := tree.GetLabels()[marks.OwnerLabel]; isChild {
			object, _ := functions.Decode[metav1.PartialObjectMetadata](objects.JSON(tree))
			marked = append(marked, deployed.Found{Ref: catalog.Ref(tree), PartialObjectMetadata: cmp.Or(object, &metav1.PartialObjectMetadata{})})
		}
	}
	f.Former = leftovers.Among(f, marked).Former(f)
}
