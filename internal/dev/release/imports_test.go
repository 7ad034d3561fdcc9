package release

import (
	"slices"
	"strings"
	"testing"
)

// groups are the folders of internal/. Each may import those before it, and none after it.
var groups = []string{"text", "control", "language", "replay", "command", "dev"}

// groupOf returns the folder of internal/ that has a package, or "" for a package elsewhere.
func groupOf(importPath string) string {
	rest, internal := strings.CutPrefix(importPath, module+"/internal/")
	if !internal {
		return ""
	}
	group, _, _ := strings.Cut(rest, "/")
	return group
}

// dependencies returns all that each package links, directly or not. Its tests do not count.
func dependencies(t *testing.T, pattern string) map[string][]string {
	t.Helper()
	found := map[string][]string{}
	for line := range strings.Lines(run(t, checkout(t), 0, "go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, pattern)) {
		if paths := strings.Fields(line); strings.HasPrefix(line, module) {
			found[paths[0]] = paths[1:]
		}
	}
	if len(found) == 0 {
		t.Fatalf("no package matches %s", pattern)
	}
	return found
}

func TestInternalGroupsImportOneWay(t *testing.T) {
	for importer, linked := range dependencies(t, "./internal/...") {
		rank := slices.Index(groups, groupOf(importer))
		if rank < 0 {
			t.Errorf("%s is in none of the groups %v", importer, groups)
			continue
		}
		for _, imported := range linked {
			if slices.Index(groups, groupOf(imported)) > rank {
				t.Errorf("%s depends on %s, of a later group", importer, imported)
			}
		}
	}
}

func TestFunctionBinariesLinkOnlyWhatTheirPodsRun(t *testing.T) {
	programs := dependencies(t, "./cmd/...")
	delete(programs, module+"/cmd/clusterfn")
	delete(programs, module+"/cmd/internal/builtin")
	for program, linked := range programs {
		name := strings.TrimPrefix(program, module+"/cmd/")
		hasAll := name == "function-group"
		own := module + "/functions/" + strings.ReplaceAll(name, "-", "")
		for _, imported := range linked {
			sharedAPI := strings.HasPrefix(imported, module+"/functions/internal/")
			otherFunction := strings.HasPrefix(imported, module+"/functions/") && !strings.HasPrefix(imported, own) && !sharedAPI && !hasAll
			heavy := strings.Contains(imported, "franz-go") && name != "cloudflow-app" && !hasAll
			if otherFunction || heavy || slices.Contains([]string{"replay", "command", "dev"}, groupOf(imported)) {
				t.Errorf("%s links %s", name, imported)
			}
		}
	}
}

func TestNoProgramLinksWhatWouldSwellIt(t *testing.T) {
	for program, linked := range dependencies(t, "./cmd/...") {
		if slices.Contains(linked, "k8s.io/client-go/kubernetes") {
			t.Errorf("%s links the clients of all API groups; use the client of the one that it needs", program)
		}
		if slices.Contains(linked, "plugin") {
			t.Errorf("%s links the package plugin, so where cgo is on the linker keeps every symbol", program)
		}
	}
}
