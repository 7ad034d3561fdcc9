package knative

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// source has what is read of an ApiServerSource, and of the Deployment that runs it.
type source struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Resources         []struct{}            `json:"resources"`
		NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector"`
	} `json:"spec"`
	Status struct {
		ObservedGeneration int64              `json:"observedGeneration"`
		Conditions         []metav1.Condition `json:"conditions"`
		Namespaces         []string           `json:"namespaces"`
	} `json:"status"`
	adapter adapter
}

type adapter struct {
	metav1.ObjectMeta `json:"metadata"`
	Status            struct {
		ObservedGeneration int64 `json:"observedGeneration"`
		Replicas           int   `json:"replicas"`
		Updated            int   `json:"updatedReplicas"`
		Available          int   `json:"availableReplicas"`
	} `json:"status"`
}

type sources []*source

func (r *Receiver) readSources(ctx context.Context) (sources, error) {
	view, home := reconcile.NewView(r.Store.Cluster, time.Now), r.Store.Namespace
	all, err := functions.List[source](ctx, view, functions.Query{Kind: APIServerSources, Namespace: home, Labels: marks.FunctionLabel + "=" + r.Store.Function})
	if err != nil {
		return nil, err
	}
	adapters, err := functions.List[adapter](ctx, view, functions.Query{Kind: functions.Deployments, Namespace: home, Labels: SourceLabel})
	for _, a := range adapters {
		if i := slices.IndexFunc(all, func(s *source) bool { return s.Name == a.Labels[SourceLabel] }); i >= 0 {
			all[i].adapter = *a
		}
	}
	return all, err
}

// lookAtSources also reports whether each has a pod for what it is to watch now. Without patience, one that is not
// Ready is left out of that.
func (r *Receiver) lookAtSources(patient bool) (_ sources, steady bool, _ error) {
	ctx, cancel := context.WithTimeout(r.running, sendTimeout)
	defer cancel()
	all, err := r.readSources(ctx)
	namespaces := sync.OnceValues(func() ([]functions.Ref, error) {
		return functions.Keys(ctx, reconcile.NewView(r.Store.Cluster, time.Now), functions.Query{Kind: functions.Namespaces})
	})
	for _, s := range all {
		ready := meta.IsStatusConditionTrue(s.Status.Conditions, "Ready")
		if !ready && !patient {
			continue
		}
		pods := s.adapter.Status
		if !ready || s.Status.ObservedGeneration < s.Generation || pods.ObservedGeneration < s.adapter.Generation ||
			pods.Updated != pods.Replicas || pods.Available != pods.Replicas {
			return all, false, err
		}
		if selector := s.Spec.NamespaceSelector; selector != nil && selector.Size() == 0 {
			live, err := namespaces()
			known := sets.New(s.Status.Namespaces...)
			if len(live) != len(known) || slices.ContainsFunc(live, func(namespace functions.Ref) bool { return !known.Has(namespace.Name) }) {
				return all, false, err
			}
		}
	}
	return all, len(all) > 0 || !patient, err
}

// fingerprint changes whenever a source's pod is replaced or restarts, since its Deployment's status then does.
func (all sources) fingerprint() string {
	hash := sha256.New()
	for _, s := range all {
		fmt.Fprintln(hash, s.adapter.UID, s.adapter.ResourceVersion)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// startTime is the longest that one of them takes to open its watches.
func (all sources) startTime() time.Duration {
	most := 0
	for _, s := range all {
		count := len(s.Spec.Resources)
		if selector := s.Spec.NamespaceSelector; selector != nil && selector.Size() > 0 {
			count *= len(s.Status.Namespaces)
		}
		most = max(most, count)
	}
	return sourceStart + time.Duration(most)*watchStart
}
