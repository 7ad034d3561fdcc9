package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// Each source is a pod that never sleeps, and an absent API takes a whole source down.
func TestKindsShareASourceWhereTheyCan(t *testing.T) {
	want := map[string][]string{
		"annotate-pv":      {"PersistentVolume CSIDriver"},
		"node-maintenance": {"NodeMaintenance MaintenanceOperatorConfig Namespace"},
		"node-rollout":     {"NodeMaintenance Job", "NodeRollout Node"},
		"expand-template":  {"ByoMachine K8sInstallerConfigTemplate K8sInstallerConfig Namespace"},
		"volume-claim":     {"CStorVolumeConfig CStorVolume CStorPoolInstance CStorVolumePolicy Service Deployment PodDisruptionBudget"},
		"cloudflow-app":    {"CloudflowApplication Secret ConfigMap Pod Deployment Service Role RoleBinding", "Secret"},
	}
	got := map[string][]string{}
	for _, function := range offered {
		all, _ := deployedObjects(t, function.Name)
		for _, tree := range all {
			if tree.GetKind() == "ApiServerSource" {
				got[function.Name] = append(got[function.Name], strings.Join(decode[apiServerSource](t, tree).kinds(), " "))
			}
		}
		slices.Sort(got[function.Name])
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

type apiServerSource struct {
	Spec struct {
		Account           string                `json:"serviceAccountName"`
		Mode              string                `json:"mode"`
		Resources         []metav1.TypeMeta     `json:"resources"`
		NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector"`
	} `json:"spec"`
}

func (s *apiServerSource) kinds() (kinds []string) {
	for _, resource := range s.Spec.Resources {
		kinds = append(kinds, resource.Kind)
	}
	return kinds
}

type trigger struct {
	Spec struct {
		Broker   string   `json:"broker"`
		Filters  []filter `json:"filters"`
		Delivery struct {
			Retry         int    `json:"retry"`
			BackoffPolicy string `json:"backoffPolicy"`
			BackoffDelay  string `json:"backoffDelay"`
			Timeout       string `json:"timeout"`
		} `json:"delivery"`
	} `json:"spec"`
}

type filter struct {
	Exact map[string]string `json:"exact"`
	Any   []filter          `json:"any"`
}

// passes evaluates a filter as Knative does, which ignores an exact match with no value.
func (f filter) passes(attributes map[string]string) bool {
	for name, value := range f.Exact {
		if value != "" && attributes[name] != value {
			return false
		}
	}
	return f.Any == nil || slices.ContainsFunc(f.Any, func(option filter) bool { return option.passes(attributes) })
}

func (r *trigger) passes(stamp, kind, eventType string) bool {
	attributes := map[string]string{"clusterfn": stamp, "kind": kind, "type": eventType}
	return !slices.ContainsFunc(r.Spec.Filters, func(f filter) bool { return !f.passes(attributes) })
}

// checkSource follows a source's events to the function's Trigger.
func checkSource(t *testing.T, function functions.Function, source *objects.Tree, named map[string]*objects.Tree) {
	t.Helper()
	sent := map[string]string{"": events.TypePing} // By kind, of which a ping has none.
	if source.GetKind() == "PingSource" {
		checkOnly(t, source, "spec", "schedule", "contentType", "data", "ceOverrides", "sink")
	} else {
		clear(sent)
		for _, kind := range checkAPIServerSource(t, function, source, named) {
			sent[kind] = objects.Text(source, "spec", "mode")
		}
	}
	route := decode[trigger](t, named["Trigger/"+function.Name])
	if sink := objects.Text(source, "spec", "sink", "ref", "name"); sink != route.Spec.Broker || named["Broker/"+sink] == nil {
		t.Errorf("%s sends to %s, which is not the function's own Broker", source.GetName(), sink)
	}
	stamp := objects.Text(source, "spec", "ceOverrides", "extensions", "clusterfn")
	for kind, mode := range sent {
		types := []string{events.TypePing}
		if kind != "" {
			types = nil
			for _, action := range []functions.Action{functions.Added, functions.Updated, functions.Deleted} {
				types = append(types, events.Type(action, mode == "Resource"))
			}
		}
		for stamp, want := range map[string]bool{stamp: true, "another-function": false} {
			if slices.ContainsFunc(types, func(eventType string) bool { return route.passes(stamp, kind, eventType) }) != want {
				t.Errorf("the Trigger must pass events of the kind %q from %s, and only with its stamp", kind, source.GetName())
			}
		}
	}
}

func checkTrigger(t *testing.T, function functions.Function, tree *objects.Tree) {
	t.Helper()
	if tree.GetName() != function.Name || objects.Text(tree, "spec", "subscriber", "ref", "name") != function.Name {
		t.Errorf("%s is not the function's one Trigger", tree.GetName())
	}
	checkOnly(t, tree, "spec", "broker", "filters", "delivery", "subscriber")
	checkOnly(t, tree, "spec.filters.*", "exact", "any")
	checkOnly(t, tree, "spec.delivery", "retry", "backoffPolicy", "backoffDelay", "timeout")
	decoded := decode[trigger](t, tree)
	if d := decoded.Spec.Delivery; d.Retry < 1 || d.Retry > 5 || d.BackoffPolicy != "exponential" || !strings.HasPrefix(d.BackoffDelay, "PT") || !strings.HasPrefix(d.Timeout, "PT") {
		t.Errorf("%s: the delivery policy %+v must be complete and short", tree.GetName(), d)
	}
	for _, withObject := range []bool{true, false} {
		if decoded.passes(function.Name, "Namespace", events.Type(functions.Updated, withObject)) {
			t.Errorf("%s wakes the function for each change to a namespace", tree.GetName())
		}
	}
}

// checkAPIServerSource returns the kinds that it watches.
func checkAPIServerSource(t *testing.T, function functions.Function, tree *objects.Tree, named map[string]*objects.Tree) []string {
	t.Helper()
	checkOnly(t, tree, "spec", "serviceAccountName", "mode", "resources", "namespaceSelector", "ceOverrides", "sink")
	source := decode[apiServerSource](t, tree)
	kinds, selector := source.kinds(), source.Spec.NamespaceSelector
	if source.Spec.Account == function.Name || named["ServiceAccount/"+source.Spec.Account] == nil {
		t.Errorf("%s needs an account of its own", tree.GetName())
	}
	if source.Spec.Mode != "Reference" && (source.Spec.Mode != "Resource" || slices.Contains(kinds, "Secret")) {
		t.Errorf("%s needs a mode that keeps Secrets out of events", tree.GetName())
	}
	namespaced := slices.ContainsFunc(kinds, func(kind string) bool {
		return !slices.Contains([]string{"PersistentVolume", "CSIDriver", "Node", "Namespace"}, kind)
	})
	if namespaced != (selector != nil) {
		t.Errorf("%s must have a namespaceSelector if, and only if, one of %q is namespaced", tree.GetName(), kinds)
	}
	if rolls := selector != nil && selector.MatchExpressions == nil; rolls != slices.Contains(kinds, "Namespace") {
		t.Errorf("%s must watch Namespaces if, and only if, a new one rolls it", tree.GetName())
	}
	return kinds
}
