package command_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/clusterfn/clusterfn/cli"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/command"
	"github.com/clusterfn/clusterfn/functions/noderollout"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

func TestMain(m *testing.M) {
	testscript.Main(testbed.OneServer{M: m}, map[string]func(){"clusterfn": func() {
		root := cli.New(nodemaintenance.Function(), noderollout.Function())
		root.AddCommand(command.New())
		os.Exit(cli.Run(root))
	}})
}

func TestScripts(t *testing.T) { runScripts(t, "testdata") }

func TestSlowScripts(t *testing.T) {
	testbed.SkipIfShort(t, "it follows several rollouts to their end")
	runScripts(t, "testdata/slow")
}

// Each script starts with an empty cluster, in which both functions run under their roles.
func runScripts(t *testing.T, folder string) {
	t.Helper()
	kubectl, err := sandbox.Program("kubectl")
	testbed.Must(t, err)
	manual, err := filepath.Abs("../../../docs/functions/node-maintenance.md")
	testbed.Must(t, err)
	scripts, err := filepath.Glob(filepath.Join(folder, "*.txtar"))
	testbed.Must(t, err)
	for _, script := range scripts {
		t.Run(filepath.Base(script), func(t *testing.T) {
			cluster := testbed.Start(t)
			for _, function := range []functions.Function{nodemaintenance.Function(), noderollout.Function()} {
				installed := testbed.Install(t, cluster, function, nil)
				url, _ := installed.Serve(t)
				installed.Feed(t, url)
			}
			testscript.Run(t, testscript.Params{
				Files: []string{script},
				Setup: func(env *testscript.Env) error {
					env.Setenv("PATH", filepath.Dir(kubectl)+string(os.PathListSeparator)+env.Getenv("PATH"))
					env.Setenv("HOME", env.WorkDir)
					env.Setenv("KUBECONFIG", cluster.Kubeconfig)
					env.Setenv("MANUAL", manual)
					return cluster.ApplyFiles(t.Context(), filepath.Join(env.WorkDir, "cluster.yaml"))
				},
			})
		})
	}
}
