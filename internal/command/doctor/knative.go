package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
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

// knative checks the objects that carry a function's events.
func (v *checker) knative(ctx context.Context, f *loaded.Function) {
	v.ready(ctx, deployed.Services, f.Name)
	sources, err := manifests.Sources(f)
	if err != nil {
		v.addError("sources", err)
		return
	}
	var names []string
	for _, source := range sources {
		names = append(names, source.Name)
		if stored := v.ready(ctx, deployed.APIServerSources, source.Name); stored != nil {
			v.namespaces(stored, source)
			v.sends(ctx, f, source.Name)
		}
	}
	if stored := v.ready(ctx, deployed.PingSources, manifests.PingName(f)); stored != nil {
		v.schedule(stored, f)
	}
	if stored := v.ready(ctx, deployed.Triggers, f.Name); stored != nil {
		v.ready(ctx, deployed.Brokers, stored.Spec.Broker)
	}
	v.leftovers(ctx, deployed.APIServerSources, names)
	v.leftovers(ctx, deployed.Triggers, []string{f.Name})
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
func (v *checker) schedule(ping *resource, f *loaded.Function) {
	const check = "sweep period"
	switch wanted, err := manifests.PingSchedule(f); {
	case err != nil:
		v.add(check, Failed, err.Error(), "")
	case ping.Spec.Schedule != wanted:
		v.add(check, Failed, fmt.Sprintf("the PingSource has the schedule %q, but a period of %s needs %q", ping.Spec.Schedule, f.SweepPeriod, wanted), applyAgain)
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
func (v *checker) leftovers(ctx context.Context, kind functions.Kind, wanted []string) {
	check := "no leftover " + kind.Name
	stored, err := functions.Keys(ctx, v.View(), functions.Query{Kind: kind, Namespace: v.namespace, Labels: marks.FunctionLabel + "=" + v.name})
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
