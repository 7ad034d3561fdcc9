package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

func TestMain(m *testing.M) {
	testscript.Main(testbed.OneServer{M: m}, map[string]func(){"clusterfn": main, pluginName: main, completionName: main})
}

func TestScripts(t *testing.T) { runScripts(t, "testdata/script") }

func TestSlowScripts(t *testing.T) {
	testbed.SkipIfShort(t, "each holds the control plane for long, or starts another")
	runScripts(t, "testdata/slow")
}

func TestReleasedScripts(t *testing.T) {
	runScripts(t, "testdata/released", "UNBRAKED="+testbed.BuildAt(t, testbed.UnbrakedRelease, "cmd/clusterfn"))
}

// runScripts runs the scripts in a folder. Each further variable is given as NAME=value.
func runScripts(t *testing.T, folder string, variables ...string) {
	t.Helper()
	kubectl, err := sandbox.Program("kubectl")
	testbed.Must(t, err)
	root, err := filepath.Abs("../..")
	testbed.Must(t, err)
	testscript.Run(t, testscript.Params{
		Dir: folder,
		Setup: func(env *testscript.Env) error {
			test := env.T().(testing.TB)
			env.Values[sandboxKey{}] = sync.OnceValue(func() *sandbox.Cluster { return testbed.Start(test) })
			env.Vars = append(env.Vars, variables...)
			env.Setenv("KUBEBUILDER_ASSETS", filepath.Dir(kubectl))
			env.Setenv("PATH", filepath.Dir(kubectl)+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("LATELY", time.Now().Add(-time.Minute).Format(time.RFC3339))
			env.Setenv("LONG_AGO", time.Now().Add(-5*time.Hour).Format(time.RFC3339))
			env.Setenv("ROOT", root)
			env.Setenv("FIXTURES", filepath.Join(root, "cmd", "clusterfn", "testdata", "fixtures"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"sandbox": startSandbox, "load": load, "exits": exits, "eventually": eventually, "windows": saveAsWindows,
		},
	})
}

// sandbox [FIXTURE...] fills an empty control plane with the fixtures, status and all, and sets KUBECONFIG.
func startSandbox(ts *testscript.TestScript, _ bool, fixtures []string) {
	cluster := sandboxOf(ts)
	for _, fixture := range fixtures {
		ts.Check(cluster.ApplyFiles(context.Background(), filepath.Join(ts.Getenv("FIXTURES"), fixture+".yaml")))
	}
	ts.Setenv("KUBECONFIG", cluster.Kubeconfig)
}

type sandboxKey struct{}

// sandboxOf waits for the script's turn on the package's control plane, which it then keeps until it ends.
func sandboxOf(ts *testscript.TestScript) *sandbox.Cluster {
	return ts.Value(sandboxKey{}).(func() *sandbox.Cluster)()
}

// load FILE... puts objects in the sandbox, status and all.
func load(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		ts.Check(sandboxOf(ts).ApplyFiles(context.Background(), ts.MkAbs(file)))
	}
}

// exits CODE PROGRAM ARGS... is exec for one exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := "0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		code = strings.TrimPrefix(err.Error(), "exit status ")
	}
	if code != args[0] {
		ts.Fatalf("exit code %s, not %s", code, args[0])
	}
}

// eventually SHELL-COMMAND runs it until it succeeds.
func eventually(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(wait.PollUntilContextTimeout(context.Background(), 200*time.Millisecond, 3*time.Minute, true, func(context.Context) (bool, error) {
		return ts.Exec("sh", "-c", args[0]) == nil, nil
	}))
}

// windows FILE saves a file again with a byte order mark and CRLF.
func saveAsWindows(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte("\ufeff"+strings.ReplaceAll(ts.ReadFile(args[0]), "\n", "\r\n")), 0o600))
}

func TestEveryCommandHasHelpWithAnExample(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(parent *cobra.Command) {
		for _, command := range parent.Commands() {
			if visit(command); command.Short == "" || command.Runnable() && !command.HasSubCommands() && !strings.Contains(command.Example, command.CommandPath()) {
				t.Errorf("%s needs a summary, and an example of itself", command.CommandPath())
			}
		}
	}
	visit(newRoot())
}
