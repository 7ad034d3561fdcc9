package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/knative"
	"github.com/clusterfn/clusterfn/internal/control/kube"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/manifests"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// unresolvedTag is how Knative Serving says that it could not look up an image's tag in its registry.
const unresolvedTag = "failed to resolve image to digest"

// resource has what the doctor reads of any of Knative's objects.
type resource struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Broker            string                `json:"broker"`
		Schedule          string                `json:"schedule"`
		NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector"`
		delivery
	} `json:"spec"`
	Status struct {
		ObservedGeneration int64              `json:"observedGeneration"`
		Conditions         []metav1.Condition `json:"conditions"`
		SinkURI            string             `json:"sinkUri"`
		SinkAudience       string             `json:"sinkAudience"`
	} `json:"status"`
}

// delivery is where a source sends its events, and what it adds to each.
type delivery struct {
	Sink struct {
		Ref struct {
			metav1.TypeMeta
			Name string `json:"name"`
		} `json:"ref"`
	} `json:"sink"`
	Overrides struct {
		Extensions map[string]string `json:"extensions"`
	} `json:"ceOverrides"`
}

// knative checks the objects that carry a group's events. Unless it is whole, its sources cannot be known.
func (v *checker) knative(ctx context.Context, group loaded.Group, whole bool) {
	v.ready(ctx, knative.Services, group.Name)
	if whole {
		v.sources(ctx, group)
	} else {
		v.add("sources", Unchecked, "another function of the group "+group.Name+" has settings that do not load", "Run clusterfn doctor for all")
	}
	if stored := v.ready(ctx, knative.PingSources, manifests.PingName(group)); stored != nil && whole {
		v.schedule(stored, group)
	}
	if stored := v.ready(ctx, knative.Triggers, group.Name); stored != nil {
		v.ready(ctx, knative.Brokers, stored.Spec.Broker)
	}
	v.leftovers(ctx, group, knative.Triggers, []string{group.Name})
}

func (v *checker) sources(ctx context.Context, group loaded.Group) {
	sources, _, err := manifests.Sources(group)
	if err != nil {
		v.addError("sources", err)
		return
	}
	var names []string
	for _, source := range sources {
		names = append(names, source.Name)
		if stored := v.ready(ctx, knative.APIServerSources, source.Name); stored != nil {
			v.namespaces(stored, source)
			v.sends(ctx, group, source.Name)
			v.lateCRDs(ctx, source)
		}
	}
	v.leftovers(ctx, group, knative.APIServerSources, names)
}

func (v *checker) ready(ctx context.Context, kind functions.Kind, name string) *resource {
	check := kind.Name + " " + name
	stored, err := functions.Get[resource](ctx, v.View(), kind.Ref(v.namespace, name))
	if err != nil {
		v.addError(check, err)
		return nil
	}
	if stored == nil {
		v.add(check, Failed, "missing from the namespace "+v.namespace, applyAgain)
		return nil
	}
	cure := fmt.Sprintf("See kubectl describe -n %s %s.%s %s", v.namespace, kind.Resource, kind.Group(), name)
	switch ready := meta.FindStatusCondition(stored.Status.Conditions, "Ready"); {
	case ready == nil || stored.Status.ObservedGeneration < stored.Generation:
		v.add(check, Failed, "Knative has not acted on it", "Check that Knative's controllers are running")
	case ready.Status != metav1.ConditionTrue:
		// When a Service's first Revision fails, Ready says only that it has none. This condition says why.
		if configured := meta.FindStatusCondition(stored.Status.Conditions, "ConfigurationsReady"); configured != nil && configured.Status == metav1.ConditionFalse {
			ready = configured
		}
		if strings.Contains(ready.Message, unresolvedTag) {
			cure = "Check that the image exists. If Knative's controller cannot reach its registry, pin its digest with clusterfn manifests --images"
		}
		v.add(check, Failed, strings.TrimSpace("not ready: "+ready.Reason+" "+ready.Message), cure)
	default:
		v.add(check, OK, "ready", "")
	}
	return stored
}

// schedule catches a period that was edited without rendering again. Deadlines are then left to pings that do not come.
func (v *checker) schedule(ping *resource, group loaded.Group) {
	const check = "sweep period"
	switch wanted, err := manifests.PingSchedule(group); {
	case err != nil:
		v.add(check, Failed, err.Error(), "")
	case ping.Spec.Schedule != wanted:
		v.add(check, Failed, fmt.Sprintf("the PingSource has the schedule %q, but a period of %s needs %q", ping.Spec.Schedule, group.SweepPeriod(), wanted), applyAgain)
	}
}

// namespaces catches the same for the settings that name namespaces.
func (v *checker) namespaces(stored *resource, wanted manifests.Source) {
	var named []string
	if selector := stored.Spec.NamespaceSelector; selector != nil && len(selector.MatchExpressions) > 0 {
		named = selector.MatchExpressions[0].Values
	}
	if !slices.Equal(named, wanted.Namespaces) {
		v.add("watched namespaces", Failed, "the ApiServerSource "+wanted.Name+" does not watch those that the settings name", applyAgain)
	}
}

// leftovers finds what an earlier rendering made, since kubectl apply deletes nothing.
func (v *checker) leftovers(ctx context.Context, group loaded.Group, kind functions.Kind, wanted []string) {
	check := "no leftover " + kind.Name
	stored, err := functions.Keys(ctx, v.View(), functions.Query{Kind: kind, Namespace: v.namespace, Labels: marks.FunctionLabel + "=" + group.Name})
	if err != nil {
		v.addError(check, err)
	}
	var left []string
	for _, key := range stored {
		if !slices.Contains(wanted, key.Name) {
			left = append(left, key.Name)
		}
	}
	if left != nil {
		v.add(check, Failed, "from earlier manifests: "+strings.Join(left, ", "),
			fmt.Sprintf("Once the current ones are ready, run kubectl -n %s delete %s.%s %s", v.namespace, kind.Resource, kind.Group(), strings.Join(left, " ")))
	}
}

// lateCRDs finds a kind that came after the source's pod. If its API was served already, the pod skips it for life.
func (v *checker) lateCRDs(ctx context.Context, source manifests.Source) {
	pods, _ := v.pods(ctx, knative.SourceLabel, source.Name) // The check of its log reports an error.
	pods = slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return !isReady(pod) })
	for _, watched := range source.Resources {
		if len(pods) == 0 || !strings.Contains(watched.Kind.Group(), ".") {
			continue
		}
		check := "the source " + source.Name + " watches " + watched.Kind.Resource
		crd, err := functions.Get[metav1.PartialObjectMetadata](ctx, v.View(), functions.CustomResourceDefinitions.Ref("", kube.Resource(watched.Kind)))
		if err != nil {
			v.addError(check, err)
		} else if crd != nil && slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return startedBefore(pod, crd.CreationTimestamp) }) {
			v.add(check, Failed, "its pod started before that CRD was made, so it may never watch the kind",
				fmt.Sprintf("Run kubectl -n %s delete pod -l %s=%s", v.namespace, knative.SourceLabel, source.Name))
		}
	}
}

func startedBefore(pod *corev1.Pod, moment metav1.Time) bool {
	return slices.ContainsFunc(pod.Status.ContainerStatuses, func(container corev1.ContainerStatus) bool {
		return container.State.Running != nil && container.State.Running.StartedAt.Before(&moment)
	})
}

// windows finds the nodes on which Knative could place a pod that cannot run there. Its manifests have no nodeSelector,
// since Knative refuses one unless a feature flag is on.
func (v *checker) windows(ctx context.Context, workload *deployed.Workload) {
	if workload == nil || len(workload.Spec.Template.Spec.NodeSelector) > 0 || workload.Spec.Template.Spec.Affinity != nil {
		return
	}
	// A user who may not list Nodes hears nothing of them.
	nodes, _ := functions.List[corev1.Node](ctx, v.View(), functions.Query{Kind: functions.Nodes, Labels: corev1.LabelOSStable + "=windows"})
	for _, node := range nodes {
		if !slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Effect != corev1.TaintEffectPreferNoSchedule }) {
			v.add("Linux nodes", Failed, "its pods and its sources' can be placed on the Windows node "+node.Name,
				"Taint the Windows nodes, or give Knative's pods a nodeSelector, as docs/install/install.md says")
			return
		}
	}
}
