package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

// asIfServed is a cluster for a preview, which has no objects of some kinds, and accepts any dry run of one.
type asIfServed struct {
	kube.Client
	kinds []functions.Kind
}

// withoutCRDs lets a function of the catalogue be previewed before the CRDs of its children are installed.
func withoutCRDs(command *cobra.Command, cluster *deployed.Cluster, f *loaded.Function) kube.Client {
	assumed := asIfServed{Client: cluster}
	for _, kind := range f.RepairedKinds() {
		if served, err := cluster.Serves(kind); err == nil && !served && !slices.Contains(assumed.kinds, kind) {
			warn(command, "The cluster lacks the CRD of %s, so this takes it to have none. Install that before %s.", kind.Name, f.Name)
			assumed.kinds = append(assumed.kinds, kind)
		}
	}
	return assumed
}

func (c asIfServed) Get(ctx context.Context, ref functions.Ref) (functions.Object, error) {
	if slices.Contains(c.kinds, ref.Kind) {
		return nil, nil
	}
	return c.Client.Get(ctx, ref)
}

func (c asIfServed) List(ctx context.Context, query functions.Query, token string) (kube.Page, error) {
	if slices.Contains(c.kinds, query.Kind) {
		return kube.Page{}, nil
	}
	return c.Client.List(ctx, query, token)
}

func (c asIfServed) Write(ctx context.Context, request kube.Request) (functions.Object, error) {
	if request.DryRun && slices.Contains(c.kinds, request.Target.Kind) {
		return nil, nil
	}
	return c.Client.Write(ctx, request)
}
