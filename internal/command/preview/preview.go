package preview

import (
	"context"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/command/conceal"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/replay/fieldcheck"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// Preview runs a function with its writes going to an overlay in memory. It changes nothing in the cluster,
// performs no outside effect, and reports a wait instead of waiting.
type Preview struct {
	*batch.Batch
	overlay  *Overlay
	function *loaded.Function
	sources  *sourceLog
	// Began is before it first read the clock.
	Began time.Time
}

// New returns a preview of a function's work on a cluster.
func New(function *loaded.Function, cluster kube.Client) (*Preview, error) {
	crds, err := objects.ShippedCRDs(function.Function)
	if err != nil {
		return nil, err
	}
	overlay, err := newOverlay(cluster, crds)
	overlay.memory.ManageFields(function.RepairedKinds()...)
	p := &Preview{overlay: overlay, function: function, Began: time.Now()}
	watched := *function
	watched.Chores = p.watching(function.Chores)
	p.Batch = batch.New(&watched, batch.Options{Cluster: overlay, Preview: true})
	return p, err
}

// CheckFields has the preview refuse the writes that an API server's strict decoding would.
func (p *Preview) CheckFields(checked *fieldcheck.Checked) { p.overlay.checked = checked }

// Cluster is the cluster as the preview has left it.
func (p *Preview) Cluster() kube.Client { return p.overlay }

// Planned returns an object as the preview has left it, and whether it has written that.
func (p *Preview) Planned(ref functions.Ref) (_ functions.Object, written bool) {
	object, _ := p.overlay.memory.Get(context.Background(), ref)
	return object, p.overlay.has(ref)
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
	before, after = p.trueSides(ref)
	(&conceal.Concealer{Function: p.function, Idle: p.Idle}).Conceal(ref.Kind, before, after)
	return tidied(before), tidied(after)
}

func (p *Preview) trueSides(ref functions.Ref) (before, after *objects.Tree) {
	planned, _ := p.Planned(ref)
	before, _ = objects.Parse(p.overlay.before[ref])
	after, _ = objects.Parse(planned)
	return before, after
}

// tidied takes out of an object what says nothing of the function's work. It may be given nil.
func tidied(tree *objects.Tree) *objects.Tree {
	if tree != nil {
		conceal.Strip(tree)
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
	cluster.ManageFieldsIfDefined(function.ManagedCustomKinds()...)
	for _, tree := range trees {
		if ref := catalog.Ref(tree); ref.Kind != functions.CustomResourceDefinitions {
			cluster.Load(ref, tree)
		}
	}
	return cluster, nil
}
