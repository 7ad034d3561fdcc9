package main

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

func manifestsOutput(t *testing.T, args ...string) string {
	t.Helper()
	var printed bytes.Buffer
	root := newRoot()
	root.SetOut(&printed)
	root.SetErr(t.Output())
	root.SetArgs(append([]string{"manifests", "--registry", "r.example.com"}, args...))
	testbed.Must(t, root.ExecuteContext(t.Context()))
	return printed.String()
}

func TestPrintedManifestsAreWhatKustomizeBuildsFromTheFolder(t *testing.T) {
	kubectl, err := sandbox.Program("kubectl")
	testbed.Must(t, err)
	const inYAML = "../../examples/yaml/copy-pull-secret/copy-pull-secret.fn.yaml"
	renderings := [][]string{
		{inYAML, "--namespace", "ops", "--pull-secret", "pull"},
		{"mirror", "--set", "CLUSTERFN_PARAM_FROM=a,b"},
		{inYAML, "cloudflow-app", "node-maintenance", "--group", "chores"},
	}
	for _, function := range offered {
		renderings = append(renderings, []string{function.Name})
	}
	documents := func(stream string) []string {
		return slices.Sorted(strings.SplitSeq("\n"+strings.TrimSpace(stream), "\n---"))
	}
	for _, runtime := range []string{"knative", "standalone"} {
		for _, rendering := range renderings {
			args := slices.Concat(rendering, []string{"--runtime", runtime, "-o"})
			folder := filepath.Join(t.TempDir(), "deploy")
			manifestsOutput(t, append(args, folder)...)
			built, err := exec.CommandContext(t.Context(), kubectl, "kustomize", folder).Output()
			testbed.Must(t, err)
			if diff := cmp.Diff(documents(string(built)), documents(manifestsOutput(t, append(args, "-")...))); diff != "" {
				t.Errorf("%v (-kustomize +printed):\n%s", args, diff)
			}
		}
	}
}
