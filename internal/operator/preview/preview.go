package preview

import (
	"context"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/operator/batch"
	"github.com/clusterfn/clusterfn/internal/pod/engine"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
	"github.com/clusterfn/clusterfn/internal/pod/marks"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// Preview runs a function with its writes going to an overlay in memory. It changes nothing in the cluster,
// performs no outside effect, and reports a wait instead of waiting.
type Preview struct {
	*batch.Batch
	overlay   *Overlay
	concealed []functions.Field
}

// New returns a preview of a function's work on a cluster.
func New(function *loaded.Function, cluster kube.Client) (*Preview, error) {
	crds, err := objects.ShippedCRDs(function.Function)
	if err != nil {
		return nil, err
	}
	overlay, err := newOverlay(cluster, crds)
	overlay.memory.ManageFields(function.RepairedKinds()...)
	return &Preview{
		overlay: overlay, concealed: function.Concealed,
		Batch: batch.New(function, engine.Options{
			Cluster: overlay, NoEvents: true, Preview: true,
			Perform: func(context.Context, functions.Change) error { return nil },
		}),
	}, err
}

// ReserveEviction gives a pod the first claim on its disruption budget. Otherwise chance decides which of several
// evictions a budget allows, since they are sent at once.
func (p *Preview) ReserveEviction(ctx context.Context, pod functions.Ref) error {
	err := p.overlay.prepare(ctx, functions.VerbEvict, pod)
	if err == nil {
		p.overlay.memory.ReserveEviction(pod)
	}
	return err
}

// Diff returns a unified diff of an object, before and after. It is empty for an outside effect.
func (p *Preview) Diff(ref functions.Ref) string {
	before, after := p.sides(ref)
	return udiff.Unified("live/"+ref.String(), "planned/"+ref.String(), asYAML(before), asYAML(after))
}

// UID returns that of a changed object before the preview. It is empty if there was none.
func (p *Preview) UID(ref functions.Ref) types.UID { return kube.MetaOf(p.overlay.before[ref]).UID }

// sides returns a changed object before and after, with secret values concealed. Either may be nil.
func (p *Preview) sides(ref functions.Ref) (before, after *objects.Tree) {
	stored, _ := p.overlay.memory.Get(context.Background(), ref)
	concealer := &objects.Concealer{Fields: p.concealed} // One for both sides, so that only the values that change differ.
	return shown(concealer, ref, p.overlay.before[ref]), shown(concealer, ref, stored)
}

func shown(concealer *objects.Concealer, ref functions.Ref, object functions.Object) *objects.Tree {
	tree, _ := objects.Parse(object)
	if tree != nil {
		concealer.Conceal(tree, ref.Kind)
		marks.Unsign(tree)
		objects.Remove(tree, "metadata.generation", "metadata.uid", "metadata.creationTimestamp") // The server chooses these.
	}
	return tree
}

func asYAML(tree *objects.Tree) string {
	if tree == nil {
		return ""
	}
	text, _ := yaml.Marshal(tree.Object)
	return string(text)
}

// ClusterOf returns a cluster in memory that holds the objects, with their CRDs' defaults applied. If an
// object occurs twice, the later one wins.
func ClusterOf(function *loaded.Function, trees []*objects.Tree) (kube.Client, error) {
	crds, err := objects.ShippedCRDs(function.Function)
	if err != nil {
		return nil, err
	}
	catalog := objects.Catalog(append(function.Kinds(), functions.PodDisruptionBudgets, functions.CustomResourceDefinitions))
	for _, tree := range trees {
		if catalog.Learn(tree); tree.GetKind() == functions.CustomResourceDefinitions.Name {
			crds = append(crds, tree)
		}
	}
	cluster := memory.New(time.Now)
	cluster.ManageFields(function.RepairedKinds()...)
	if err := cluster.Define(crds); err != nil {
		return nil, err
	}
	for _, tree := range trees {
		if ref := catalog.Ref(tree); ref.Kind != functions.CustomResourceDefinitions {
			cluster.Load(ref, tree)
		}
	}
	return cluster, nil
}
