package policy

import (
	"context"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// Protection withholds the removals that no function may make, whatever it says.
type Protection struct {
	// Home is the function's own namespace.
	Home string
}

// Review implements Policy.
func (protection Protection) Review(ctx context.Context, p *Proposal) error {
	return p.Sift(func(change *Change) (Cause, error) {
		// A drain that left one pod behind would never end. Disruption budgets are what protects a pod from it.
		if !kube.IsRemoval(change.Verb) || change.Verb == functions.VerbEvict && change.Routine {
			return "", nil
		}
		object, err := metadataOf(ctx, p, change)
		if err != nil {
			return "", err
		}
		var why string
		switch {
		case protection.isEssential(change.Target):
			why = "is never deleted, since the cluster or this function needs it. Leave it out of what the function selects"
		case marks.NeverPruned(object):
			why = "has the annotation " + marks.PruneAnnotation + "=" + marks.PruneNever + ", so it is not removed. To let it go, remove that annotation"
		default:
			return "", nil
		}
		p.Leaving.Delete(change.Target)
		p.Findings = append(p.Findings, functions.Warn("Protected", "%s %s", change.Target, why))
		return Protected, nil
	})
}

func (protection Protection) isEssential(ref functions.Ref) bool {
	return ref.Kind.GroupKind() == functions.Namespaces.GroupKind() &&
		(ref.Name == metav1.NamespaceDefault || ref.Name == protection.Home || strings.HasPrefix(ref.Name, "kube-"))
}

func metadataOf(ctx context.Context, p *Proposal, change *Change) (*metav1.PartialObjectMetadata, error) {
	object, err := p.Target(ctx, change.Change)
	if err != nil {
		return nil, err
	}
	return functions.Decode[metav1.PartialObjectMetadata](object)
}
