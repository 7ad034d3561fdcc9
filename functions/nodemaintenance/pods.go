package nodemaintenance

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	scheduling "k8s.io/component-helpers/scheduling/corev1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// peerLabels mark the pods of NVIDIA's operator, which no drain evicts.
var peerLabels = labels.Set{"app.kubernetes.io/component": "maintenance-operator-controller-manager"}

type pod struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Containers       []container         `json:"containers"`
		InitContainers   []container         `json:"initContainers"`
		ResourceClaims   []struct{}          `json:"resourceClaims"`
		RuntimeClassName string              `json:"runtimeClassName"`
		Volumes          []volume            `json:"volumes"`
		Tolerations      []corev1.Toleration `json:"tolerations"`
		NodeSelector     labels.Set          `json:"nodeSelector"`
		Affinity         struct {
			NodeAffinity *corev1.NodeAffinity `json:"nodeAffinity"`
		} `json:"affinity"`
	} `json:"spec"`
	Status struct {
		Phase corev1.PodPhase `json:"phase"`
	} `json:"status"`
}

type container struct {
	Resources struct {
		Requests map[string]json.RawMessage `json:"requests"`
	} `json:"resources"`
}

type volume struct {
	Name      string    `json:"name"`
	EmptyDir  *struct{} `json:"emptyDir"`
	Ephemeral *struct{} `json:"ephemeral"`
	Claim     *struct {
		Name string `json:"claimName"`
	} `json:"persistentVolumeClaim"`
}

func (p *pod) String() string { return p.Namespace + "/" + p.Name }

func (p *pod) finished() bool {
	return p.Status.Phase == corev1.PodSucceeded || p.Status.Phase == corev1.PodFailed
}

func (p *pod) terminating() bool { return p.DeletionTimestamp != nil }

func (p *pod) mirrored() bool {
	return metav1.HasAnnotation(p.ObjectMeta, corev1.MirrorPodAnnotationKey)
}

// worksFor reports whether the pod says that it does the request's own work. Only one in the request's namespace is
// believed, or any pod could exempt itself from a drain.
func (p *pod) worksFor(r *api.NodeMaintenance) bool {
	return p.Namespace == r.Namespace && p.Annotations[api.WorksFor] == r.Name
}

func (p *pod) tolerates(taint corev1.Taint) bool {
	return scheduling.TolerationsTolerateTaint(logr.Discard(), p.Spec.Tolerations, &taint, true)
}

func controlledBy(p *pod, kind functions.Kind) bool {
	owner := metav1.GetControllerOfNoCopy(p)
	return owner != nil && kind.Is(*owner)
}

// daemonSet names the pod's DaemonSet, if it has one.
func (p *pod) daemonSet() string {
	if !controlledBy(p, functions.DaemonSets) {
		return ""
	}
	return metav1.GetControllerOfNoCopy(p).Name
}

func names(of []*pod) (all []string) {
	for _, p := range of {
		all = append(all, p.String())
	}
	return all
}

// podsChanged returns a watch filter that ignores pod updates which cannot affect a drain, such as changes of
// readiness.
func podsChanged(listed []*pod) func(functions.Hint) bool {
	relevant := func(p *pod) string {
		return fmt.Sprint(p.Labels, p.finished(), p.terminating(), len(p.OwnerReferences))
	}
	seen := map[types.UID]string{}
	for _, p := range listed {
		seen[p.UID] = relevant(p)
	}
	return func(hint functions.Hint) bool {
		p, _ := functions.Decode[pod](hint.Object)
		return hint.Action != functions.Updated || p == nil || relevant(p) != seen[p.UID]
	}
}

// filtered returns a resource that the containers request and a filter matches, or "".
func filtered(rules api.Rules, containers []container) string {
	for _, c := range containers {
		for _, resource := range slices.Sorted(maps.Keys(c.Resources.Requests)) {
			if rules.Matches(resource) {
				return resource
			}
		}
	}
	return ""
}
