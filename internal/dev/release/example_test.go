package release

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

const module = "github.com/clusterfn/clusterfn"

func checkout(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs("../../..")
	testbed.Must(t, err)
	return root
}

// run runs a program in a folder, and returns its output once it has exited with the given code.
func run(t *testing.T, folder string, code int, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = folder
	output, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != code {
		t.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
	return string(output)
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

// requireCheckout makes a folder a module that uses the checkout. The checkout's own requirements stand in for
// go mod tidy, which would need the network.
func requireCheckout(t *testing.T, folder, name string) {
	t.Helper()
	run(t, checkout(t), 0, "cp", "go.mod", "go.sum", folder)
	run(t, folder, 0, "go", "mod", "edit", "-module="+name, "-require="+module+"@v0.0.0", "-replace="+module+"="+checkout(t))
}

// Another module cannot import internal/, so building the example as one proves that the public packages are enough.
func TestSlowTheExampleWorksAsAModuleOfItsOwn(t *testing.T) {
	testbed.SkipIfShort(t, "it builds a program with the whole command line")
	root, folder := checkout(t), t.TempDir()
	testbed.Must(t, os.CopyFS(folder, os.DirFS(filepath.Join(root, "examples", "retain-volumes"))))
	requireCheckout(t, folder, "example.com/mine")
	run(t, folder, 0, "go", "build", "-ldflags=-s -w", "-o", "mine", ".")
	binary := filepath.Join(folder, "mine")

	code, err := os.ReadFile(filepath.Join(folder, "main.go"))
	if testbed.Must(t, err); strings.Count(string(code), "\n") >= 60 {
		t.Error("the example has grown past 60 lines")
	}
	contains(t, run(t, folder, 0, binary, "replay", "--faults", "."), "1 passed, 0 failed")
	contains(t, run(t, folder, 1, binary, "plan", "retain-volumes", "-f", "volume.yaml"), "+  persistentVolumeReclaimPolicy: Retain")
	run(t, folder, 0, binary, "manifests", "--registry", "registry.example.com")
	kubectl, err := sandbox.Program("kubectl")
	testbed.Must(t, err)
	contains(t, run(t, folder, 0, kubectl, "kustomize", "deploy"), "image: registry.example.com/retain-volumes", "key: example.com/precious")

	// The binary must work under the roles that it has just rendered. Installing an empty declaration
	// of the same name gives its ServiceAccount a kubeconfig, and the rendered roles then grant the rights.
	installed := testbed.Install(t, testbed.Start(t), functions.Function{
		Name: "retain-volumes", Declare: func(config.Settings) (functions.Declaration, error) { return functions.Declaration{}, nil },
	}, nil)
	testbed.Must(t, installed.Cluster.ApplyFiles(t.Context(), filepath.Join(folder, "deploy", "retain-volumes", "roles.yaml"), filepath.Join(folder, "volume.yaml")))
	process := installed.Spawn(t, binary)
	testbed.Eventually(t, func() error {
		testbed.Ping(t, process.URL)
		volume, err := testbed.Typed(installed.Cluster).CoreV1().PersistentVolumes().Get(t.Context(), "ledger", metav1.GetOptions{})
		if err == nil && volume.Spec.PersistentVolumeReclaimPolicy != "Retain" {
			return fmt.Errorf("not retained:\n%s", process.Log())
		}
		return err
	})
}

func TestSlowNewWritesAModuleThatWorks(t *testing.T) {
	testbed.SkipIfShort(t, "it builds a program with the whole command line")
	parent := t.TempDir()
	run(t, parent, 0, testbed.Build(t, "cmd/clusterfn"), "new", "hello", "--go")
	folder := filepath.Join(parent, "hello")
	requireCheckout(t, folder, "example.com/hello")
	contains(t, run(t, folder, 0, "go", "test", "-short", "./..."), "ok  \texample.com/hello/function")
	if unformatted := run(t, folder, 0, "gofmt", "-l", "."); unformatted != "" {
		t.Errorf("gofmt would change %s", unformatted)
	}
	run(t, folder, 0, "go", "build", "-ldflags=-s -w", "-o", "bin/", ".", "./cli")
	contains(t, run(t, folder, 1, "bin/cli", "plan", "hello", "-f", "objects.yaml"), "example.com/keys: colour,size")
	info, err := os.Stat(filepath.Join(folder, "bin", "hello"))
	if testbed.Must(t, err); info.Size() >= 25_000_000 {
		t.Errorf("the lean main has %d bytes", info.Size())
	}
}

func TestSlowFunctionBinariesStayLean(t *testing.T) {
	testbed.SkipIfShort(t, "it links every function")
	mains, err := filepath.Glob("../../../cmd/*")
	testbed.Must(t, err)
	for _, folder := range mains {
		name := filepath.Base(folder)
		if name == "clusterfn" || name == "internal" {
			continue
		}
		info, err := os.Stat(testbed.Build(t, "cmd/"+name))
		limit := int64(25_000_000)
		switch name {
		case "yaml-function":
			limit = 35_000_000 // With its base, the image must stay under 40 MB.
		case "function-group":
			limit = 37_000_000 // It holds all the others.
		case "node-rollout":
			limit = 29_000_000 // Its gates need CEL.
		}
		if testbed.Must(t, err); info.Size() >= limit {
			t.Errorf("%s has %d bytes", name, info.Size())
		}
	}
}
