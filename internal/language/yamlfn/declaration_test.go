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
		named + `params: {from: {default: [a, b]}, name: {default: x}}
for: [{apiVersion: v1, kind: Pod, namespaces: "${params.from}", onlyNew: true}, {apiVersion: v1, kind: Node}]
read: {one: {apiVersion: v1, kind: Secret, namespace: c, name: "${params.name}-1"}}
patch: {when: "${object.kind == 'Node'}", spec: {unschedulable: true}}
children: [{when: "${object.kind == 'Pod'}", keep: once, apiVersion: v1, kind: Service, metadata: {name: "${params.name}"}}]`: {
			"create services in a", "create services in b", "get nodes", "get pods in a", "get pods in b", "get secrets named x-1 in c",
			"get serviceaccounts named f in clusterfn", "get services named x in a", "get services named x in b", "list nodes", "list pods in a", "list pods in b",
			"patch nodes", "update pods/finalizers in a", "update pods/finalizers in b",
		},
		named + `for: {apiVersion: v1, kind: Node}
lastChange: {labels: "${object.metadata.labels}"}
patch: {metadata: {annotations: {at: "${lastChange.labels}"}}}`: {
			"create configmaps in default", "delete configmaps in default", "get configmaps in default", "get nodes", "list configmaps in default", "list nodes",
			"patch configmaps in default", "patch nodes", "update nodes/finalizers",
		},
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
