//go:build release

package release

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// maxInstalledBytes is passed if anything calls methods by reflection, since the linker must then keep them all.
const maxInstalledBytes = 75_000_000

// The pages' commands run as they are printed, on a cluster with controllers, outside the checkout. They get the
// checkout's last commit.
func TestManualWorksWordForWord(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it runs the program in a Linux image")
	}
	ctx := t.Context()
	cluster, err := sandbox.StartLiving(ctx)
	testbed.Must(t, err)
	t.Cleanup(func() { testbed.Must(t, cluster.Stop()) })
	testbed.Must(t, cluster.AddNodes(ctx, "node"))
	testbed.Must(t, cluster.ApplyYAML(ctx, `{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop},
		spec: {replicas: 2, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}}}`))
	bin := prepareMachine(t, cluster)
	repository := startRegistry(t)

	for _, name := range []string{"docs/tutorial.md", "README.md"} {
		t.Run(name, func(t *testing.T) {
			page, err := os.ReadFile(filepath.Join(checkout(t), name))
			testbed.Must(t, err)
			runPods(t, cluster)
			follow(t, strings.ReplaceAll(string(page), "registry.example.com/clusterfn", repository))
		})
	}

	binary := filepath.Join(bin, "clusterfn")
	contains(t, run(t, bin, 0, binary, "version"), "clusterfn v")
	worksAlone(t, binary)
	installed, err := os.Stat(binary)
	testbed.Must(t, err)
	if installed.Size() >= maxInstalledBytes {
		t.Errorf("go install gives a command line of %d bytes", installed.Size())
	}
}

// prepareMachine points Git at a copy of the checkout, and Go at its module cache, so that nothing leaves this machine.
// It returns the folder that go install writes to.
func prepareMachine(t *testing.T, cluster *sandbox.Cluster) (bin string) {
	t.Helper()
	root := checkout(t)
	origin := t.TempDir()
	run(t, origin, 0, "git", "init", "--bare", "--initial-branch=main")
	run(t, origin, 0, "git", "fetch", root, "HEAD:refs/heads/main")
	run(t, root, 0, "go", "mod", "download")
	kubectl, err := sandbox.Program("kubectl")
	testbed.Must(t, err)
	bin = t.TempDir()
	for variable, value := range map[string]string{
		"PATH":               strings.Join([]string{bin, filepath.Dir(kubectl), os.Getenv("PATH")}, string(os.PathListSeparator)),
		"KUBECONFIG":         cluster.Kubeconfig,
		"CLUSTERFN_TOOLS":    filepath.Join(root, ".tools"),
		"GOBIN":              bin,
		"GONOPROXY":          module,
		"GOSUMDB":            "off",
		"GOPROXY":            "file://" + strings.TrimSpace(run(t, root, 0, "go", "env", "GOMODCACHE")) + "/cache/download",
		"GIT_ALLOW_PROTOCOL": "file",
		"GIT_CONFIG_COUNT":   "1",
		"GIT_CONFIG_KEY_0":   "url.file://" + origin + ".insteadOf",
		"GIT_CONFIG_VALUE_0": "https://" + module,
	} {
		t.Setenv(variable, value)
	}
	return bin
}

var (
	// step is a block of commands, and the block of their output if one follows.
	step = regexp.MustCompile("(?s)```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?")
	// looksOnly matches a command that a reader would repeat until the function has done its work.
	looksOnly = regexp.MustCompile(`^(kubectl get|clusterfn doctor)\b.*\n$`)
	// exitsWithOne are the commands whose exit code tells of changes, or of the brake.
	exitsWithOne = regexp.MustCompile(`(?m)^clusterfn (plan .*|doctor)$`)
)

// follow runs a page's commands in an empty folder, and answers y to any question.
func follow(t *testing.T, page string) {
	t.Helper()
	folder := t.TempDir()
	steps := step.FindAllStringSubmatch(page, -1)
	if len(steps) == 0 {
		t.Fatal("the page has no commands")
	}
	for _, found := range steps {
		commands, shown := found[1], found[2]
		try := func() error {
			shell := exec.CommandContext(t.Context(), "bash", "-euc", exitsWithOne.ReplaceAllString(commands, "$0 || [ $$? = 1 ]"))
			shell.Dir = folder
			shell.Stdin = strings.NewReader("y\n")
			output, err := shell.CombinedOutput()
			if err = errors.Join(err, matches(string(output), shown)); err != nil {
				return fmt.Errorf("%s%w in:\n%s", commands, err, output)
			}
			return nil
		}
		if looksOnly.MatchString(commands) {
			testbed.Eventually(t, try)
		} else {
			testbed.Must(t, try())
		}
	}
}

// matches returns an error unless the output has the shown text. An ellipsis there stands for any text, and spacing may differ.
func matches(output, shown string) error {
	rest := strings.Join(strings.Fields(output), " ")
	for part := range strings.SplitSeq(shown, "…") {
		part = strings.Join(strings.Fields(part), " ")
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			return fmt.Errorf("no %q", part)
		}
	}
	return nil
}
