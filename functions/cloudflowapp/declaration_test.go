package cloudflowapp_test

import (
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp"
	"github.com/clusterfn/clusterfn/internal/command/manifests"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

func TestABadSettingIsNamed(t *testing.T) {
	for _, setting := range []string{
		"CLUSTERFN_APP_NAMESPACES=", "CLUSTERFN_APP_NAMESPACES=*", "CLUSTERFN_APP_NAMESPACES=shop mail",
		"CLUSTERFN_AKKA_REQUESTS_CPU=-1", "CLUSTERFN_AKKA_REQUESTS_MEMORY=lots", "CLUSTERFN_AKKA_LIMITS_CPU=1m", "CLUSTERFN_AKKA_LIMITS_MEMORY=1 Gi",
	} {
		variable, value, _ := strings.Cut(setting, "=")
		if _, err := load(map[string]string{variable: value}); err == nil || !strings.Contains(err.Error(), variable) {
			t.Errorf("%s: got the error %v", setting, err)
		}
	}
}

// rendered returns the function's manifests for two application namespaces, by kind.
func rendered(t *testing.T) map[string][]*objects.Tree {
	t.Helper()
	folder, err := manifests.Render([]manifests.Install{{
		Function: cloudflowapp.Function(), Settings: settingsfile.Of("the test's settings", map[string]string{"CLUSTERFN_APP_NAMESPACES": "shop,mail"}),
	}}, manifests.Options{Namespace: "functions"})
	testbed.Must(t, err)
	byKind := map[string][]*objects.Tree{}
	for name, file := range folder {
		if path.Dir(name) != "cloudflow-app" || slices.Contains([]string{"kustomization.yaml", "references.yaml", "settings.env"}, path.Base(name)) {
			continue
		}
		trees, err := objects.Read(name, file.Text)
		testbed.Must(t, err)
		for _, tree := range trees {
			byKind[tree.GetKind()] = append(byKind[tree.GetKind()], tree)
		}
	}
	return byKind
}

func TestManifestsHoldRolesAlone(t *testing.T) {
	all := rendered(t)
	if len(all["ClusterRole"])+len(all["ClusterRoleBinding"]) > 0 {
		t.Error("the manifests grant a cluster-wide right")
	}
	var bound []string
	for _, binding := range all["RoleBinding"] {
		bound = append(bound, path.Join(binding.GetNamespace(), objects.Text(binding, "roleRef", "kind"), objects.Text(binding, "roleRef", "name")))
	}
	if diff := cmp.Diff([]string{
		"functions/Role/functions-cloudflow-app", "functions/Role/functions-cloudflow-app-source",
		"mail/Role/functions-cloudflow-app", "mail/Role/functions-cloudflow-app-source",
		"shop/Role/functions-cloudflow-app", "shop/Role/functions-cloudflow-app-source",
	}, slices.Sorted(slices.Values(bound))); diff != "" {
		t.Error(diff)
	}
}

func TestSourcesSelectByLabelAndCarryNoObject(t *testing.T) {
	type selector struct {
		MatchLabels      map[string]string `json:"matchLabels"`
		MatchExpressions []struct{}        `json:"matchExpressions"`
	}
	var kinds []string
	for _, tree := range rendered(t)["ApiServerSource"] {
		source, err := functions.Decode[struct {
			Spec struct {
				Mode       string   `json:"mode"`
				Namespaces selector `json:"namespaceSelector"`
				Resources  []struct {
					Kind     string   `json:"kind"`
					Selector selector `json:"selector"`
				} `json:"resources"`
			} `json:"spec"`
		}](objects.JSON(tree))
		testbed.Must(t, err)
		spec := source.Spec
		for _, watched := range spec.Resources {
			if spec.Mode != "Reference" || len(spec.Namespaces.MatchExpressions) == 0 || len(watched.Selector.MatchLabels)+len(watched.Selector.MatchExpressions) == 0 {
				t.Errorf("%s reaches too far for %s: %+v", tree.GetName(), watched.Kind, spec)
			}
			kinds = append(kinds, watched.Kind)
		}
	}
	if !slices.Contains(kinds, "Secret") || !slices.Contains(kinds, "Pod") {
		t.Errorf("got sources for %v", kinds)
	}
}

func TestTheProtocolMarkerIsShipped(t *testing.T) {
	secrets := rendered(t)["Secret"]
	if len(secrets) != 1 {
		t.Fatalf("got %d Secrets", len(secrets))
	}
	got, err := functions.Decode[corev1.Secret](objects.JSON(secrets[0]))
	testbed.Must(t, err)
	const name = "cloudflow-protocol-version"
	if got.Namespace != "functions" || got.Name != name || got.Labels[name] != name || string(got.Data["protocol-version"]) != "7" {
		t.Errorf("got %s", objects.JSON(secrets[0]))
	}
}

func TestDoctorChecks(t *testing.T) {
	const (
		marker = `{apiVersion: v1, kind: Secret, metadata: {name: cloudflow-protocol-version, labels: {cloudflow-protocol-version: cloudflow-protocol-version}, namespace: `
		ours   = marker + "clusterfn}}\n---\n" + `{apiVersion: v1, kind: Secret, metadata: {namespace: clusterfn, name: cloudflow-kafka-cluster-default,
  labels: {cloudflow.lightbend.com/kafka-cluster-name: default}}}`
		peer = `{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: cloudflow, name: cloudflow-operator}, spec: {replicas: `
	)
	changed := func(from, to string) string { return strings.Replace(application("shop", "akka"), from, to, 1) }
	function, err := load(nil)
	testbed.Must(t, err)
	for name, c := range map[string]struct{ objects, want []string }{
		"all is well":        {[]string{ours, application("shop", "akka"), peer + "0}}"}, nil},
		"nothing applied":    {nil, []string{"MarkerMissing", "NoDefaultCluster"}},
		"cluster unlabelled": {[]string{strings.Replace(ours, "kafka-cluster-name", "other", 1)}, []string{"NoDefaultCluster"}},
		"peer installed":     {[]string{ours, peer + "1}}", marker + "cloudflow}}"}, []string{"OperatorRunning", "SecondMarker"}},
		"other namespace":    {[]string{ours, changed("namespace: default", "namespace: shop")}, []string{"NamespaceNotServed"}},
		"no label":           {[]string{ours, changed("managed-by: cloudflow", "managed-by: hand")}, []string{"NotLabelled"}},
		"other name":         {[]string{ours, changed("name: shop,", "name: store,")}, []string{"NameDiffers"}},
		"in error":           {[]string{ours, changed("spec:", "status: {app_status: Error}, spec:")}, []string{"ApplicationError"}},
		"old CRD":            {[]string{ours, changed("spec:", "status: {streamlet_statuses: [{pod_statuses: [{name: a}]}]}, spec:")}, []string{"OldCRD"}},
	} {
		t.Run(name, func(t *testing.T) {
			view := reconcile.NewView(inMemory(t, c.objects...).client, time.Now)
			var got []string
			for _, check := range function.Checks {
				findings, err := check.Run(t.Context(), view)
				testbed.Must(t, err)
				for _, finding := range findings {
					got = append(got, finding.Reason)
				}
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
