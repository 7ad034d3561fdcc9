package expandtemplate_test

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/clusterfn/clusterfn/cli"
	"github.com/clusterfn/clusterfn/functions/expandtemplate"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// renderExample returns the folder that the command line makes of the example rule.
func renderExample(t *testing.T) (folder string) {
	t.Helper()
	folder = t.TempDir()
	root := cli.New(expandtemplate.Function())
	root.SetOut(io.Discard)
	root.SetArgs([]string{"manifests", "expand-template", "--set", "CLUSTERFN_RULES=" + example + "/rules.yaml", "--registry", "registry.example.com", "-o", folder})
	testbed.Must(t, root.ExecuteContext(t.Context()))
	return folder
}

func kubectl(t *testing.T, args ...string) []byte {
	t.Helper()
	program, err := sandbox.Program("kubectl")
	testbed.Must(t, err)
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stderr = t.Output()
	output, err := command.Output()
	testbed.Must(t, err)
	return output
}

func TestManifestsShipTheRules(t *testing.T) {
	built := kubectl(t, "kustomize", renderExample(t))
	if bytes.Contains(built, []byte("cluster.x-k8s.io")) {
		t.Error("the built-in rule has left something in the manifests")
	}
	trees, err := objects.Read("the built folder", built)
	testbed.Must(t, err)
	var watched []string
	var pod map[string]any
	var files, settings string
	rules, err := os.ReadFile(example + "/rules.yaml")
	testbed.Must(t, err)
	for _, tree := range trees {
		spec, _ := tree.Object["spec"].(map[string]any)
		switch {
		case tree.GetKind() == "ApiServerSource":
			for _, resource := range spec["resources"].([]any) {
				watched = append(watched, resource.(map[string]any)["kind"].(string))
			}
		case tree.GetKind() == "Service":
			pod = spec["template"].(map[string]any)
		case objects.Text(tree, "data", "rules.yaml") == string(rules):
			files = tree.GetName()
		case objects.Text(tree, "data", "CLUSTERFN_RULES") == "rules.yaml":
			settings = tree.GetName()
		}
	}
	if diff := cmp.Diff([]string{"BackupPolicy", "BackupPolicyTemplate", "Database", "Namespace"}, slices.Sorted(slices.Values(watched))); diff != "" {
		t.Errorf("the sources watch other kinds:\n%s", diff)
	}
	want, err := objects.Read("the wanted pod", []byte(`{apiVersion: v1, kind: Pod, metadata: {name: any}, spec: {
  volumes: [{name: files, configMap: {name: "`+files+`"}}],
  containers: [{workingDir: /etc/clusterfn, volumeMounts: [{name: files, mountPath: /etc/clusterfn}], envFrom: [{configMapRef: {name: "`+settings+`"}}]}]}}`))
	testbed.Must(t, err)
	if difference := objects.Lacks(pod["spec"], want[0].Object["spec"], "spec"); difference != "" {
		t.Errorf("the pod would not find its rules: %s", difference)
	}
}

func TestSlowManifestsApplyOnKnativeCRDs(t *testing.T) {
	crds := testbed.Upstream(t, "knative/crds/*.yaml")
	cluster := testbed.Start(t)
	testbed.Must(t, cluster.ApplyFiles(t.Context(), crds...))
	testbed.Must(t, cluster.EnsureNamespace(t.Context(), "clusterfn"))
	applied := kubectl(t, "--kubeconfig", cluster.Kubeconfig, "--cache-dir", filepath.Join(cluster.Folder, "cache"), "apply", "--validate=strict", "-k", renderExample(t))
	if !bytes.Contains(applied, []byte("trigger.eventing.knative.dev/expand-template created")) {
		t.Errorf("the function has no Trigger among:\n%s", applied)
	}
}
