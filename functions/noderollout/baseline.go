package noderollout

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// baselineAge is how old a baseline may get while its node queues.
const baselineAge = 30 * time.Second

// pod has the fields of a pod that tell its health.
type pod struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		NodeName string `json:"nodeName"`
	} `json:"spec"`
	Status struct {
		Phase      corev1.PodPhase     `json:"phase"`
		Conditions []rollout.Condition `json:"conditions"`
		Containers []struct {
			Restarts int `json:"restartCount"`
		} `json:"containerStatuses"`
	} `json:"status"`
}

func (p *pod) ready() bool {
	return p.DeletionTimestamp == nil && rollout.ReadyCondition(p.Status.Conditions).Status == corev1.ConditionTrue
}

// readySince is when the pod last became ready or unready.
func (p *pod) readySince() time.Time {
	return cmp.Or(rollout.ReadyCondition(p.Status.Conditions).Since, p.CreationTimestamp).Time
}

func (p *pod) finished() bool {
	return p.Status.Phase == corev1.PodSucceeded || p.Status.Phase == corev1.PodFailed
}

func (p *pod) restarts() (sum int) {
	for _, c := range p.Status.Containers {
		sum += c.Restarts
	}
	return sum
}

// staticPod is the kind of an Owner that stands for a pod which the kubelet makes from a file, as kubeadm's etcd is.
const staticPod = "Pod"

// owner returns what the pod belongs to, or "" if nothing would replace it or it is meant to end. A resident stays on its
// node through a drain.
func (p *pod) owner() (_ rollout.Owner, resident bool) {
	controller := metav1.GetControllerOfNoCopy(p)
	switch {
	case metav1.HasAnnotation(p.ObjectMeta, corev1.MirrorPodAnnotationKey):
		return rollout.OwnerOf(staticPod, p.Namespace, p.Name), true
	case controller == nil || functions.Jobs.Is(*controller):
		return "", false
	case functions.DaemonSets.Is(*controller):
		return rollout.OwnerOf(controller.Kind, p.Namespace, controller.Name), true
	}
	// A Deployment names its ReplicaSets so, which spares reading those.
	deployment, hashed := strings.CutSuffix(controller.Name, "-"+p.Labels["pod-template-hash"])
	if hashed && functions.ReplicaSets.Is(*controller) {
		return rollout.OwnerOf(functions.Deployments.Name, p.Namespace, deployment), false
	}
	kind := controller.Kind
	if known, found := scalable[kind]; found && !known.Is(*controller) { // As OpenKruise's StatefulSet.
		kind = controller.Kind + "." + path.Dir(controller.APIVersion)
	}
	return rollout.OwnerOf(kind, p.Namespace, controller.Name), false
}

func (d *decision) podsOn(ctx context.Context, node string) ([]*pod, error) {
	onNode := fields.OneTermEqualSelector("spec.nodeName", node).String()
	return functions.List[pod](ctx, d.view, functions.Query{Kind: functions.Pods, Fields: onNode})
}

func (w *work) baseline() rollout.Baseline { return *cmp.Or(w.Baseline, &rollout.Baseline{}) }

// refreshBaseline keeps the baseline fresh until the drain begins. The first decision after that adds the pods that have come
// since, and from then on it only grows: a retry or a rollback must bring back what was there at first.
func (w *work) refreshBaseline(ctx context.Context) error {
	old := w.baseline()
	evicting := w.request != nil && w.request.Spec.DrainSpec != nil && begun(w.request) && w.request.Phase() != api.WaitForPods
	fresh := w.now.Sub(old.Time.Time) < baselineAge
	if fresh || evicting && w.Baseline != nil && w.Phase != rollout.Queued || w.Job != "" {
		return nil
	}
	if !evicting && !w.changed() {
		old = rollout.Baseline{}
	}
	pods, err := w.podsOn(ctx, w.Name)
	if err != nil {
		return err
	}
	taken := rollout.Baseline{Time: metav1.NewTime(w.now), Residents: slices.Clone(old.Residents), Workloads: slices.Clone(old.Workloads)}
	here := map[rollout.Owner]int{}
	for _, p := range pods {
		switch owner, resident := p.owner(); {
		case owner == "" || p.finished():
		case !resident:
			here[owner]++
		case p.ready() && !slices.Contains(taken.Residents, owner):
			taken.Residents = append(taken.Residents, owner)
		}
	}
	for _, owner := range slices.Sorted(maps.Keys(here)) {
		if slices.ContainsFunc(old.Workloads, func(known rollout.Workload) bool { return known.Owner == owner }) {
			continue
		}
		now, err := w.readWorkload(ctx, owner)
		if err != nil {
			return err
		}
		if ready := max(now.ready, w.readyBefore(owner)); ready > 0 {
			taken.Workloads = append(taken.Workloads, rollout.Workload{Owner: owner, Ready: ready, Here: here[owner]})
		}
	}
	w.Baseline = nil
	if len(taken.Residents)+len(taken.Workloads) > 0 {
		w.Baseline = &taken
	}
	return nil
}

// readyBefore returns how many ready pods a workload had before the drains of the rollout's other nodes.
func (w *work) readyBefore(owner rollout.Owner) (most int) {
	for other, workload := range w.elsewhere(owner) {
		if !other.Phase.Dormant() {
			most = max(most, workload.Ready)
		}
	}
	return most
}

// elsewhere yields the rollout's other nodes that had pods of a workload.
func (w *work) elsewhere(owner rollout.Owner) iter.Seq2[rollout.NodeStatus, rollout.Workload] {
	return func(yield func(rollout.NodeStatus, rollout.Workload) bool) {
		for _, other := range w.status.Nodes {
			if other.Name == w.Name || other.Baseline == nil {
				continue
			}
			i := slices.IndexFunc(other.Baseline.Workloads, func(known rollout.Workload) bool { return known.Owner == owner })
			if i >= 0 && !yield(other, other.Baseline.Workloads[i]) {
				return
			}
		}
	}
}
