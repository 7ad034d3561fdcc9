package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// Each source is a pod that never sleeps, and an absent API takes a whole source down.
func TestKindsShareASourceWhereTheyCan(t *testing.T) {
	want := map[string][]string{
		"annotate-pv":      {"CSIDriver", "PersistentVolume"},
		"node-maintenance": {"MaintenanceOperatorConfig", "NodeMaintenance"},
		"expand-template":  {"ByoMachine", "K8sInstallerConfigTemplate K8sInstallerConfig"},
		"volume-claim":     {"CStorVolumeConfig CStorVolume CStorPoolInstance CStorVolumePolicy", "Service Deployment PodDisruptionBudget"},
		"cloudflow-app":    {"CloudflowApplication", "Secret", "Secret ConfigMap Pod Deployment Service Role RoleBinding"},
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

func (r *trigger) wants(attribute string) string {
	for _, f := range r.Spec.Filters {
		if value, ok := f.Exact[attribute]; ok {
			return value
		}
	}
	return ""
}

func checkSource(t *testing.T, function functions.Function, source *objects.Tree, named map[string]*objects.Tree) {
	t.Helper()
	sent := []string{""} // A ping has no kind.
	if source.GetKind() == "PingSource" {
		checkOnly(t, source, "spec", "schedule", "contentType", "data", "ceOverrides", "sink")
		if schedule := objects.Text(source, "spec", "schedule"); schedule != "*/10 * * * *" {
			t.Errorf("the schedule is %q", schedule)
		}
	} else {
		sent = checkAPIServerSource(t, function, source, named)
	}

	var passed []string
	stamp := objects.Text(source, "spec", "ceOverrides", "extensions", "clusterfn")
	for _, tree := range named {
		if tree.GetKind() == "Trigger" && stamp != "" && decode[trigger](t, tree).wants("clusterfn") == stamp {
			passed = append(passed, checkTrigger(t, function, tree, source))
		}
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(sent)), slices.Sorted(slices.Values(passed))); diff != "" {
		t.Errorf("%s needs one Trigger on its stamp for each kind:\n%s", source.GetName(), diff)
	}
}

// checkTrigger returns the kind that it passes.
func checkTrigger(t *testing.T, function functions.Function, tree, source *objects.Tree) string {
	t.Helper()
	if objects.Text(tree, "spec", "subscriber", "ref", "name") != function.Name {
		t.Errorf("%s does not lead to the function", tree.GetName())
	}
	checkOnly(t, tree, "spec", "broker", "filters", "delivery", "subscriber")
	checkOnly(t, tree, "spec.filters.*", "exact", "any")
	checkOnly(t, tree, "spec.delivery", "retry", "backoffPolicy", "backoffDelay", "timeout")
	decoded := decode[trigger](t, tree)
	if d := decoded.Spec.Delivery; d.Retry < 1 || d.Retry > 5 || d.BackoffPolicy != "exponential" || !strings.HasPrefix(d.BackoffDelay, "PT") || !strings.HasPrefix(d.Timeout, "PT") {
		t.Errorf("%s: the delivery policy %+v must be complete and short", tree.GetName(), d)
	}
	mode := map[string]string{"Resource": ".resource.", "Reference": ".ref."}[objects.Text(source, "spec", "mode")]
	for _, f := range decoded.Spec.Filters {
		for _, option := range f.Any {
			if !strings.Contains(option.Exact["type"], mode) {
				t.Errorf("%s waits for %s, which its source never sends", tree.GetName(), option.Exact["type"])
			}
		}
	}
	return decoded.wants("kind")
}

// checkAPIServerSource returns the kinds that it watches.
func checkAPIServerSource(t *testing.T, function functions.Function, tree *objects.Tree, named map[string]*objects.Tree) []string {
	t.Helper()
	checkOnly(t, tree, "spec", "serviceAccountName", "mode", "resources", "namespaceSelector", "ceOverrides", "sink")
	source := decode[apiServerSource](t, tree)
	if source.Spec.Account == function.Name || named["ServiceAccount/"+source.Spec.Account] == nil {
		t.Errorf("%s needs an account of its own", tree.GetName())
	}
	for _, kind := range source.kinds() {
		if source.Spec.Mode != "Reference" && (source.Spec.Mode != "Resource" || kind == "Secret") {
			t.Errorf("%s needs a mode that keeps Secrets out of events", tree.GetName())
		}
		if clusterScoped := slices.Contains([]string{"PersistentVolume", "CSIDriver", "Node"}, kind); clusterScoped != (source.Spec.NamespaceSelector == nil) {
			t.Errorf("%s must have a namespaceSelector if, and only if, %s is namespaced", tree.GetName(), kind)
		}
	}
	return source.kinds()
}
