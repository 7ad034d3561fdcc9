//go:build release

package release

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// firstRelease is the earliest whose cases and rule files users may have.
const firstRelease = "f1f7e12"

// These are the programs that the last release's manual shows, unchanged.
func TestReleasedGoExamplesBuildAndPass(t *testing.T) {
	source := testbed.SourceAt(t, testbed.UnbrakedRelease)
	folder := t.TempDir()
	run(t, folder, 0, testbed.BuildAt(t, testbed.UnbrakedRelease, "cmd/clusterfn"), "new", "hello", "--go")
	folder = filepath.Join(folder, "hello")
	run(t, source, 0, "cp", "-r", "examples/retain-volumes", "examples/copy-secret", folder)
	testbed.Must(t, os.Mkdir(filepath.Join(folder, "contract"), 0o750))
	run(t, source, 0, "cp", "functions/example_test.go", filepath.Join(folder, "contract"))
	// The scaffold looks for its cases in the whole module, which now has others.
	run(t, folder, 0, "sed", "-i.bak", `s|Path: "\.\."|Path: "../hello.case.yaml"|`, "function/function_test.go")
	requireCheckout(t, folder, "example.com/hello")

	kubectl, err := sandbox.Program("kubectl")
	testbed.Must(t, err)
	t.Setenv("KUBEBUILDER_ASSETS", filepath.Dir(kubectl))
	contains(t, run(t, folder, 0, "go", "test", "-vet=off", "./..."),
		"ok  \texample.com/hello/function", "ok  \texample.com/hello/retain-volumes", "ok  \texample.com/hello/copy-secret", "ok  \texample.com/hello/contract")
}

// corrected are the cases of each release that check behaviour which CHANGELOG.md has since changed. They open, and
// replay --update names the step to edit.
var corrected = map[string][]string{
	firstRelease: {"custom-mappings", "bad-spec", "expiry-zero", "recheck", "every-phase", "join-before-withdrawal", "ready", "silent-joiner"},
	testbed.UnbrakedRelease: {
		"bad-spec", "delete-failed", "delete", "job-never-starts", "node-deleted", "nodes-change", "reboot-not-ours", "reboot", "suspend", "window",
	},
}

// failedAtAStep matches a case that has opened and run, as far as a step's line.
var failedAtAStep = regexp.MustCompile(`(?m)^  \S+/([\w-]+)\.case\.yaml:\d+: (?:check: |\S+: \S+ "\S+" not found)`)

// Each release's own cases stand in for those that its users have saved, with their functions in YAML and rule files.
func TestReleasedCasesPassAfterAnUpdate(t *testing.T) {
	clusterfn := testbed.Build(t, "cmd/clusterfn")
	for release, want := range corrected {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			source := testbed.SourceAt(t, release)
			folders, err := filepath.Glob(filepath.Join(source, "functions", "*", "testdata"))
			testbed.Must(t, err)
			folders = append(folders, filepath.Join(source, "examples", "expand-template"))
			if release != firstRelease {
				folders = append(folders, filepath.Join(source, "examples", "yaml"))
			}
			var failed []string
			for _, found := range failedAtAStep.FindAllStringSubmatch(run(t, source, 1, clusterfn, append([]string{"replay", "--update"}, folders...)...), -1) {
				failed = append(failed, found[1])
			}
			if diff := cmp.Diff(want, failed); diff != "" {
				t.Errorf("the cases that need an edit by hand:\n%s", diff)
			}
			contains(t, run(t, source, 1, clusterfn, append([]string{"replay"}, folders...)...), fmt.Sprintf(" passed, %d failed", len(want)))
		})
	}
}
