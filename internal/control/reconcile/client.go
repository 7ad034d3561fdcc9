package reconcile

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// clientFor returns the client through which a change is sent.
func (p *pass) clientFor(ctx context.Context, change functions.Change) kube.Client {
	var dropping func(error)
	if p.function.OlderSchemas {
		dropping = func(refusal error) {
			p.Observe(ctx, activity.Record{Type: activity.Dropped, Key: p.Key, Change: change, Err: refusal})
		}
	}
	return kube.Strict(kube.Concealing(p.Cluster, p.concealedIn(change)), dropping)
}

// concealedIn returns the paths at which a change's target, before or after it, may have a Secret's values.
func (p *pass) concealedIn(change functions.Change) []string {
	paths := kube.PathsOf(p.function.Concealed, change.Target.Kind)
	if change.Target.Kind == functions.Secrets {
		paths = append(paths, "data.*", "stringData.*", "metadata.annotations.*")
	}
	stored := p.seen[change.Target]
	if marks.MayBeUnsignedChild(stored) {
		paths = append(paths, fieldpath.Any) // The release that made this child did not say what it put there.
	}
	for _, object := range []functions.Object{stored, change.Body, p.steps.Replacements[change.Target]} {
		if !marks.MayHaveConcealed(object) {
			continue
		}
		if meta, _ := functions.Decode[metav1.PartialObjectMetadata](object); meta != nil {
			paths = append(paths, marks.ReadConcealed(meta)...)
		}
	}
	return paths
}
