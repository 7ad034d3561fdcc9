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
	podsecurity "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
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

func TestSlowDeployAppliesStrictlyToKnativesOwnCRDs(t *testing.T) {
	crds := testbed.Upstream(t, "knative/crds/*.yaml")
	cluster := testbed.Start(t)
	testbed.Must(t, cluster.ApplyFiles(t.Context(), crds...))
	testbed.Must(t, cluster.EnsureNamespace(t.Context(), "openebs"))
	folders, err := filepath.Glob(deploy + "/crds/*")
	testbed.Must(t, err)
	folders = append(folders, filepath.Join(deploy, "shared"), deploy)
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
			all, named := deployedObjects(t, function.Name)
			for _, tree := range all {
				switch tree.GetKind() {
				case "Service":
					checkService(t, tree, named)
				case "ApiServerSource", "PingSource":
					checkSource(t, function, tree, named)
				case "Trigger":
					checkTrigger(t, function, tree)
				case "Role", "ClusterRole":
					checkRole(t, tree)
				case "Namespace", "CustomResourceDefinition":
					t.Errorf("removing the function would remove the shared %s", tree.GetKind())
				}
			}
			if named["Service/"+function.Name] == nil || named["PingSource/"+function.Name+"-sweep"] == nil {
				t.Error("it needs a Service and a PingSource")
			}
		})
	}
}

// deployedObjects returns a function's folder, in order and by Kind/name.
func deployedObjects(t *testing.T, function string) ([]*objects.Tree, map[string]*objects.Tree) {
	t.Helper()
	all, err := objects.Read(function, []byte(kubectl(t, "kustomize", filepath.Join(deploy, function))))
	testbed.Must(t, err)
	named := map[string]*objects.Tree{}
	for _, tree := range all {
		named[tree.GetKind()+"/"+tree.GetName()] = tree
	}
	return all, named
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
		t.Errorf("a timeout of %s does not cover a keep-alive and a stop, or is more than Serving allows", timeout)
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
	if container.SecurityContext.RunAsUser != nil {
		t.Error("it names a user, which OpenShift refuses")
	}
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	testbed.Must(t, err)
	restricted := podsecurity.LevelVersion{Level: podsecurity.LevelRestricted, Version: podsecurity.LatestVersion()}
	if result := policy.AggregateCheckResults(evaluator.EvaluatePod(restricted, &template.ObjectMeta, &template.Spec)); !result.Allowed {
		t.Errorf("not restricted: %s", result.ForbiddenDetail())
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
