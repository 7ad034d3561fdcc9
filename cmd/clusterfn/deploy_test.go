package main

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	podsecurity "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/objects"
	"github.com/clusterfn/clusterfn/internal/sandbox"
	"github.com/clusterfn/clusterfn/internal/testbed"
)

const deploy = "../../deploy"

func kubectl(t *testing.T, args ...string) string {
	t.Helper()
	program, err := sandbox.Program("kubectl")
	testbed.Must(t, err)
	output, err := exec.CommandContext(t.Context(), program, append([]string{"--cache-dir", t.TempDir()}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("kubectl %v: %v\n%s", args, err, output)
	}
	return string(output)
}

func TestDeployAppliesStrictlyToKnativesOwnCRDs(t *testing.T) {
	crds := testbed.Upstream(t, "knative/crds/*.yaml")
	cluster := testbed.Start(t)
	testbed.Must(t, cluster.ApplyFiles(t.Context(), crds...))
	testbed.Must(t, cluster.EnsureNamespace(t.Context(), "openebs"))
	folders, err := filepath.Glob(deploy + "/crds/*")
	testbed.Must(t, err)
	folders = append(folders, deploy)
	for _, function := range offered {
		folders = append(folders, filepath.Join(deploy, function.Name))
	}
	for _, folder := range folders {
		if output := kubectl(t, "--kubeconfig", cluster.Kubeconfig, "apply", "--validate=strict", "-k", folder); strings.Contains(output, "Warning") {
			t.Errorf("%s:\n%s", folder, output)
		}
	}
}

// The CRDs accept much that Knative's webhooks refuse, or that Knative takes and gets wrong.
func TestDeployMeetsKnativesUnwrittenRules(t *testing.T) {
	for _, function := range offered {
		t.Run(function.Name, func(t *testing.T) {
			all, err := objects.Read(function.Name, []byte(kubectl(t, "kustomize", filepath.Join(deploy, function.Name))))
			testbed.Must(t, err)
			named := map[string]*objects.Tree{}
			for _, tree := range all {
				named[tree.GetKind()+"/"+tree.GetName()] = tree
			}
			for _, tree := range all {
				switch tree.GetKind() {
				case "Service":
					checkService(t, tree, named)
				case "ApiServerSource", "PingSource":
					checkSource(t, function, tree, named)
				case "Role", "ClusterRole":
					checkRole(t, tree)
				case "Namespace", "Broker", "CustomResourceDefinition":
					t.Errorf("removing the function would remove the shared %s", tree.GetKind())
				}
			}
			if named["Service/"+function.Name] == nil || named["PingSource/"+function.Name+"-sweep"] == nil {
				t.Error("it needs a Service and a PingSource")
			}
		})
	}
}

func decode[T any](t *testing.T, tree *objects.Tree) *T {
	t.Helper()
	decoded, err := functions.Decode[T](objects.JSON(tree))
	testbed.Must(t, err)
	return decoded
}

func checkOnly(t *testing.T, tree *objects.Tree, path string, allowed ...string) {
	t.Helper()
	objects.Rewrite(tree, path, func(value any) any {
		fields, _ := value.(map[string]any)
		for field := range fields {
			if !slices.Contains(allowed, field) {
				t.Errorf("%s %s: %s may not have %s", tree.GetKind(), tree.GetName(), path, field)
			}
		}
		return value
	})
}

func checkService(t *testing.T, tree *objects.Tree, named map[string]*objects.Tree) {
	t.Helper()
	const pod = "spec.template.spec"
	checkOnly(t, tree, pod, "serviceAccountName", "containers", "imagePullSecrets", "enableServiceLinks", "volumes", "timeoutSeconds")
	checkOnly(t, tree, pod+".volumes.*", "name", "configMap")
	checkOnly(t, tree, pod+".containers.*", "name", "image", "env", "envFrom", "readinessProbe", "livenessProbe", "resources", "securityContext", "workingDir", "volumeMounts")
	checkOnly(t, tree, pod+".containers.*.env.*", "name", "value")
	checkOnly(t, tree, pod+".containers.*.securityContext.capabilities", "drop")
	checkOnly(t, tree, "metadata.annotations")

	template := decode[struct {
		Spec struct {
			Template corev1.PodTemplateSpec `json:"template"`
		} `json:"spec"`
	}](t, tree).Spec.Template
	container := template.Spec.Containers[0]
	if tree.GetLabels()["networking.knative.dev/visibility"] != "cluster-local" || template.Annotations["autoscaling.knative.dev/min-scale"] != "0" {
		t.Error("the Service must be cluster-local, and scale to zero")
	}
	if timeout := time.Duration(objects.Int(tree, "spec", "template", "spec", "timeoutSeconds")) * time.Second; timeout < 45*time.Second || timeout > 600*time.Second {
		t.Errorf("a timeout of %s does not cover a wake and a stop, or is more than Serving allows", timeout)
	}
	if slices.ContainsFunc(container.Env, func(v corev1.EnvVar) bool { return v.Name == "PORT" || strings.HasPrefix(v.Name, "K_") }) {
		t.Error("it sets a variable that Serving reserves")
	}
	if named["ConfigMap/"+container.EnvFrom[0].ConfigMapRef.Name] == nil || named["ServiceAccount/"+template.Spec.ServiceAccountName] == nil {
		t.Error("its settings or its account are missing")
	}
	if !*container.SecurityContext.ReadOnlyRootFilesystem || len(container.Resources.Requests) != 2 || len(container.Resources.Limits) != 2 {
		t.Error("it needs a read-only root, and requests and limits")
	}
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	testbed.Must(t, err)
	restricted := podsecurity.LevelVersion{Level: podsecurity.LevelRestricted, Version: podsecurity.LatestVersion()}
	if result := policy.AggregateCheckResults(evaluator.EvaluatePod(restricted, &template.ObjectMeta, &template.Spec)); !result.Allowed {
		t.Errorf("not restricted: %s", result.ForbiddenDetail())
	}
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

func checkSource(t *testing.T, function functions.Function, source *objects.Tree, named map[string]*objects.Tree) {
	t.Helper()
	if source.GetKind() == "PingSource" {
		checkOnly(t, source, "spec", "schedule", "contentType", "data", "ceOverrides", "sink")
		if schedule := objects.Text(source, "spec", "schedule"); schedule != "*/10 * * * *" {
			t.Errorf("the schedule is %q", schedule)
		}
	} else {
		checkAPIServerSource(t, function, source, named)
	}

	tree := named["Trigger/"+source.GetName()]
	if tree == nil || objects.Text(tree, "spec", "subscriber", "ref", "name") != function.Name {
		t.Fatalf("%s has no Trigger to the function", source.GetName())
	}
	checkOnly(t, tree, "spec", "broker", "filters", "delivery", "subscriber")
	checkOnly(t, tree, "spec.filters.*", "exact", "any")
	checkOnly(t, tree, "spec.delivery", "retry", "backoffPolicy", "backoffDelay", "timeout")
	spec := decode[trigger](t, tree).Spec
	if d := spec.Delivery; d.Retry < 1 || d.Retry > 5 || d.BackoffPolicy != "exponential" || !strings.HasPrefix(d.BackoffDelay, "PT") || !strings.HasPrefix(d.Timeout, "PT") {
		t.Errorf("%s: the delivery policy %+v must be complete and short", tree.GetName(), d)
	}
	if stamp := objects.Text(source, "spec", "ceOverrides", "extensions", "clusterfn"); stamp == "" || spec.Filters[0].Exact["clusterfn"] != stamp {
		t.Errorf("%s does not filter on its source's stamp", tree.GetName())
	}
	for _, f := range spec.Filters[1:] {
		for _, option := range f.Any {
			if mode := map[string]string{"Resource": ".resource.", "Reference": ".ref."}[objects.Text(source, "spec", "mode")]; !strings.Contains(option.Exact["type"], mode) {
				t.Errorf("%s waits for %s, which its source never sends", tree.GetName(), option.Exact["type"])
			}
		}
	}
}

func checkAPIServerSource(t *testing.T, function functions.Function, source *objects.Tree, named map[string]*objects.Tree) {
	t.Helper()
	checkOnly(t, source, "spec", "serviceAccountName", "mode", "resources", "namespaceSelector", "ceOverrides", "sink")
	spec := decode[struct {
		Spec struct {
			Account           string                `json:"serviceAccountName"`
			Mode              string                `json:"mode"`
			Resources         []metav1.TypeMeta     `json:"resources"`
			NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector"`
		} `json:"spec"`
	}](t, source).Spec
	if len(spec.Resources) != 1 || spec.Mode != "Reference" && (spec.Mode != "Resource" || spec.Resources[0].Kind == "Secret") {
		t.Errorf("%s needs one kind, and a mode that keeps Secrets out of events", source.GetName())
	}
	if spec.Account == function.Name || named["ServiceAccount/"+spec.Account] == nil {
		t.Errorf("%s needs an account of its own", source.GetName())
	}
	if clusterScoped := slices.Contains([]string{"PersistentVolume", "CSIDriver", "Node"}, spec.Resources[0].Kind); clusterScoped != (spec.NamespaceSelector == nil) {
		t.Errorf("%s must have a namespaceSelector if, and only if, its kind is namespaced", source.GetName())
	}
}

func checkRole(t *testing.T, tree *objects.Tree) {
	t.Helper()
	for _, rule := range decode[rbacv1.Role](t, tree).Rules {
		for _, word := range slices.Concat(rule.APIGroups, rule.Resources, rule.Verbs) {
			if slices.Contains([]string{"*", "escalate", "bind", "impersonate", "customresourcedefinitions"}, word) {
				t.Errorf("%s has %q", tree.GetName(), word)
			}
		}
		if strings.HasSuffix(tree.GetName(), "-source") && !slices.Equal(rule.Verbs, []string{"get", "list", "watch"}) {
			t.Errorf("%s has %v", tree.GetName(), rule.Verbs)
		}
	}
}
