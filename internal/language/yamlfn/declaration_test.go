package yamlfn_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

func TestTheRoleIsTheLeastThatTheFileNeeds(t *testing.T) {
	files := goodFiles(t)
	for text, want := range map[string][]string{
		files[examples+"/copy-pull-secret/copy-pull-secret.fn.yaml"]: {
			"create secrets", "delete secrets named regcred", "get namespaces", "get secrets named regcred", "get secrets named regcred in infra",
			"list namespaces", "list secrets named regcred", "patch secrets named regcred", "update namespaces/finalizers",
		},
		files[examples+"/expire-namespaces/expire-namespaces.fn.yaml"]: {"delete namespaces", "get namespaces", "list namespaces", "patch namespaces"},
		named + `for: {apiVersion: v1, kind: Pod, namespaces: [a]}
read:
  one: {apiVersion: v1, kind: Secret, names: [x, z]}
  many: {apiVersion: v1, kind: Service, namespace: b, selector: c}
  node: {apiVersion: v1, kind: Node, name: "${object.spec.nodeName}"}
patch: {status: {message: m}}`: {
			"get nodes", "get pods in a", "get secrets named x in a", "get secrets named z in a", "list pods in a", "list services in b", "patch pods/status in a",
		},
	} {
		f, err := load(text)
		testbed.Must(t, err)
		var got []string
		for _, access := range loaded.Accesses(f.Role()) {
			if everyFunctions := access.Resource == "events" || strings.HasSuffix(access.Name, "-state"); !everyFunctions {
				got = append(got, access.String())
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s\n%s", text, cmp.Diff(want, got))
		}
	}
}
