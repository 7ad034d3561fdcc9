package testbed

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
)

// Member is a function for a group. File is its text, if it is in YAML.
type Member struct {
	Function functions.Function
	File     string
}

// ExampleMembers returns count functions in YAML, which are the examples in turn, under names of their own.
func ExampleMembers(tb testing.TB, count int) (members []Member) {
	tb.Helper()
	files, err := filepath.Glob(filepath.Join(run(tb, ".", "git", "rev-parse", "--show-toplevel"), "examples/yaml/*/*"+yamlfn.Suffix))
	Must(tb, err)
	for i := range count {
		file := files[i%len(files)]
		text, err := os.ReadFile(file)
		Must(tb, err)
		example := filepath.Base(filepath.Dir(file))
		name := fmt.Sprintf("%s-%d", example, i)
		// Each gets selectors of its own too, so that no two have the same subjects.
		edited := strings.NewReplacer("function: "+example, "function: "+name, "example.com/", fmt.Sprintf("f%d.example.com/", i)).Replace(string(text))
		members = append(members, Member{yamlfn.Named(name), edited})
	}
	return members
}

// SpawnGroup installs functions as a standalone group, and runs that under the group's own account until the test ends.
// It returns once each has swept.
func SpawnGroup(tb testing.TB, cluster *sandbox.Cluster, binary string, members []Member) *Process {
	tb.Helper()
	group, folder := loaded.Group{Name: fmt.Sprint("group-of-", len(members))}, tb.TempDir()
	environment := []string{"GOMEMLIMIT=192MiB", "CLUSTERFN_RUNTIME=standalone", loaded.GroupVariable + "=" + group.Name}
	for _, member := range members {
		name := member.Function.Name
		values := map[string]string{"CLUSTERFN_RUNTIME": "standalone", loaded.GroupVariable: group.Name}
		if member.File != "" {
			values[yamlfn.FileVariable] = name + yamlfn.Suffix
			Must(tb, os.Mkdir(filepath.Join(folder, name), 0o700))
			Must(tb, os.WriteFile(filepath.Join(folder, name, name+yamlfn.Suffix), []byte(member.File), 0o600))
		}
		f, err := loaded.Load(member.Function, config.New(values, func(string) ([]byte, error) { return []byte(member.File), nil }))
		Must(tb, err)
		group.Members = append(group.Members, f)
		for variable, value := range values {
			environment = append(environment, loaded.MemberPrefix(name)+variable+"="+value)
		}
	}
	accounts, err := cluster.GrantGroup(tb.Context(), group)
	Must(tb, err)
	kubeconfig, err := cluster.WriteKubeconfig(accounts.AsFunction)
	Must(tb, err)
	process := spawn(tb, binary, folder, kubeconfig, append(environment, loaded.MembersVariable+"="+strings.Join(group.Names(), ",")))
	Eventually(tb, func() error {
		if log := process.Log(); strings.Count(log, `"cause":"start"`) < len(members) || strings.Contains(log, "a watch is down") {
			return fmt.Errorf("not all have swept, or a watch is down:\n%.5000s", log)
		}
		return nil
	})
	return process
}
