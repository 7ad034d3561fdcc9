package cases

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/internal/control/marks"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// bookkeeping lists the fields that are never compared. They depend on how many writes were made and
// in what order, which a fault may change, or they hold the API server's own time.
var bookkeeping = []string{
	"metadata.resourceVersion", "metadata.generation", "status.observedGeneration", "status.conditions.*.observedGeneration",
	"status.lastPhaseTransitionTime", "status.conditions.*.lastTransitionTime", "status.disruptedPods",
	"metadata.managedFields", "metadata.annotations." + strings.ReplaceAll(marks.DigestAnnotation, ".", `\.`),
}

// jobUIDLabels lists where a real API server repeats a Job's UID, which it chooses anew in each run.
var jobUIDLabels = []string{
	"metadata.labels.controller-uid", `metadata.labels.batch\.kubernetes\.io/controller-uid`,
	"spec.template.metadata.labels.controller-uid", `spec.template.metadata.labels.batch\.kubernetes\.io/controller-uid`,
	`spec.selector.matchLabels.batch\.kubernetes\.io/controller-uid`,
}

// state is the cluster as text, a line for each field. It leaves out the host's own objects, and
// those that are as good as gone: under notice, or for a garbage collector to take.
func (w *world) state(ctx context.Context) (string, error) {
	var all []item
	for _, kind := range w.catalog {
		if kind == functions.CustomResourceDefinitions || kind == functions.Events {
			continue
		}
		for page, err := range kube.Pages(ctx, w.stage, functions.Query{Kind: kind}) {
			if err != nil && !errors.Is(err, functions.ErrKindNotServed) {
				return "", err
			}
			for _, object := range page.Items {
				tree, err := objects.ParseAs(kind, object)
				if err != nil {
					return "", err
				}
				// The API server keeps a few objects of its own there.
				if ref := kind.Ref(tree.GetNamespace(), tree.GetName()); !w.ownedByHost(ref) && (ref.Namespace != "kube-system" || w.namespaces[ref.Namespace]) {
					all = append(all, item{ref, tree})
				}
			}
		}
	}
	var text strings.Builder
	for _, object := range w.collected(all) {
		if !marks.ReadNotice(object.tree).Ends.IsZero() {
			continue
		}
		objects.Remove(object.tree, w.mayDiffer(object.ref.Kind)...)
		objects.WriteFields(&text, object.ref.String()+" ", object.tree.Object)
	}
	return text.String(), nil
}

// mayDiffer lists the paths in a kind that a fault may leave otherwise.
func (w *world) mayDiffer(kind functions.Kind) []string {
	paths := slices.Clone(bookkeeping)
	if kind == functions.Jobs {
		paths = append(paths, jobUIDLabels...)
	}
	for _, field := range w.function.MayDiffer {
		if field.Kind == kind {
			paths = append(paths, field.Path)
		}
	}
	for _, field := range w.MayDiffer {
		if kindAndPath := strings.Fields(field); kindAndPath[0] == kind.Name {
			paths = append(paths, kindAndPath[1])
		}
	}
	return paths
}

// collected drops the objects all of whose owners are gone. An owner of a kind that the case
// does not know is taken to exist.
func (w *world) collected(all []item) []item {
	for {
		alive := map[types.UID]bool{}
		for _, object := range all {
			alive[object.tree.GetUID()] = true
		}
		exists := func(owner metav1.OwnerReference) bool {
			return alive[owner.UID] || !slices.ContainsFunc(w.catalog, func(kind functions.Kind) bool { return kind.Name == owner.Kind })
		}
		before := len(all)
		all = slices.DeleteFunc(all, func(object item) bool {
			owners := object.tree.GetOwnerReferences()
			return len(owners) > 0 && len(object.tree.GetFinalizers()) == 0 && object.ref.Kind.Name != "Pod" && !slices.ContainsFunc(owners, exists)
		})
		if len(all) == before {
			return all
		}
	}
}
