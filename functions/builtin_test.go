package functions_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// leftOut are deprecated, or other versions of kinds that are predeclared.
var leftOut = []string{"v1 Endpoints", "v1 ComponentStatus", "events.k8s.io/v1 Event", "autoscaling/v1 HorizontalPodAutoscaler"}

// listedFrom is the release whose kinds are predeclared. An older one lacks some.
var listedFrom = version.MajorMinor(1, 34)

var stable = regexp.MustCompile(`(^|/)v\d+$`)

func TestBuiltInKindsAreThoseThatAnAPIServerServes(t *testing.T) {
	discovery := testbed.Start(t).Discovery
	_, lists, err := discovery.ServerGroupsAndResources()
	testbed.Must(t, err)
	served := map[string]functions.Kind{}
	for _, list := range lists {
		for _, resource := range list.APIResources {
			if stable.MatchString(list.GroupVersion) && slices.Contains(resource.Verbs, "list") && !slices.Contains(leftOut, list.GroupVersion+" "+resource.Kind) {
				served[resource.Name] = functions.Kind{APIVersion: list.GroupVersion, Name: resource.Kind, Resource: resource.Name, Namespaced: resource.Namespaced}
			}
		}
	}
	want := predeclared(t)
	server, err := discovery.ServerVersion()
	if testbed.Must(t, err); version.MustParseGeneric(server.GitVersion).LessThan(listedFrom) {
		maps.DeleteFunc(want, func(plural string, _ functions.Kind) bool { return served[plural] == functions.Kind{} })
	}
	if diff := cmp.Diff(served, want); diff != "" {
		t.Errorf("(-served +predeclared):\n%s", diff)
	}
}

// predeclared returns the kinds in builtin.go by the name of their variable in lower case, which
// must be their plural. It reads the source, since Go cannot list a package's variables.
func predeclared(t *testing.T) map[string]functions.Kind {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), "builtin.go", nil, parser.SkipObjectResolution)
	testbed.Must(t, err)
	kinds := map[string]functions.Kind{}
	for node := range ast.Preorder(file) {
		variable, isVariable := node.(*ast.ValueSpec)
		if !isVariable {
			continue
		}
		if literal, isKind := variable.Values[0].(*ast.CompositeLit); isKind {
			text := func(field int) string { return strings.Trim(literal.Elts[field].(*ast.BasicLit).Value, `"`) }
			kinds[strings.ToLower(variable.Names[0].Name)] = functions.Kind{
				APIVersion: text(0), Name: text(1), Resource: text(2), Namespaced: literal.Elts[3].(*ast.Ident).Name == "namespaced",
			}
		}
	}
	return kinds
}
