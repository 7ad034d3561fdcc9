package expandtemplate_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/clusterfn/clusterfn/functions/expandtemplate"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

func rule(name, owner, template, child string) string {
	return fmt.Sprintf(`name: %s
owner: {apiVersion: example.com/v1, kind: %s}
reference: spec.ref
template: {apiVersion: example.com/v1, kind: %s}
child: {apiVersion: example.com/v1, kind: %s}
`, name, owner, template, child)
}

var good = rule("one", "A", "T", "B")

func edited(old, replacement string) string { return strings.Replace(good, old, replacement, 1) }

func load(text string) (*loaded.Function, error) {
	settings := settingsfile.Of("settings", map[string]string{"CLUSTERFN_RULES": "rules.yaml"})
	settings.Read = func(string) ([]byte, error) { return []byte(text), nil }
	return settings.Load(expandtemplate.Function())
}

var badRules = []struct{ text, want string }{
	{"# nothing\n", "rules.yaml: there is no rule"},
	{"name: [", "rules.yaml: yaml: line 1"},
	{good + "name: two\n", `line 6: key "name" already set`},
	{"- name: one", "rules.yaml:1: rule 1: write each rule as a mapping"},
	{edited("name: one\n", ""), "rules.yaml:1: rule 1: name:"},
	{edited("one", "No Good"), `rule "No Good": name:`},
	{good + "parnet: {}", `rules.yaml:1: rule "one": unknown field "parnet"`},
	{edited("kind: A", "Kind: A"), `rule "one": unknown field "owner.Kind"`},
	{good + "cluster: Cluster", `rule "one": cluster: a YAML string does not belong here`},
	{good + "labels: {a: owner.spec.a}", `rule "one": labels: a YAML string does not belong here`},
	{edited("owner: ", "# "), `rule "one": owner: missing`},
	{edited("template: ", "# "), `rule "one": template: missing`},
	{edited("child: ", "# "), `rule "one": child: missing`},
	{edited("example.com/v1", "example.com"), `rule "one": owner.apiVersion:`},
	{edited("example.com/v1", `"*/v1"`), `rule "one": owner.apiVersion:`},
	{edited("example.com/v1", "v1beta1"), `rule "one": owner.apiVersion:`},
	{edited("kind: B", `kind: "*"`), `rule "one": child.kind:`},
	{edited("example.com/v1, kind: T", "v1, kind: Secret"), `rule "one": template.kind: a Secret's data`},
	{edited("reference: ", "# "), `rule "one": reference:`},
	{edited("spec.ref", ".spec.refs[0]"), `rule "one": reference:`},
	{good + "labels: {a b: {from: owner.spec.a}}", `rule "one": labels: the key "a b"`},
	{good + "labels: {a: {from: spec.a}}", `rule "one": labels.a.from:`},
	{good + "labels: {a: {from: parent.spec.a}}", `rule "one": labels.a.from: the rule has no parent`},
	{good + "labels: {cluster.x-k8s.io/cluster-name: {from: owner.spec.a}}", "cluster-name: every child gets this"},
	{good + "parent: {apiVersion: example.com/v1, kind: P}", `rule "one": parent: no label or annotation`},
	{edited("kind: A", "kind: A, otherVersions: [v2]"), `unknown field "owner.otherVersions"`},
	{good + "cluster: {apiVersion: example.com/v1, kind: C, otherVersions: [example.com/v2]}", `cluster.otherVersions: "example.com/v2"`},
	{good + "cluster: {apiVersion: example.com/v1, kind: C, otherVersions: [v1]}", `cluster.otherVersions: "v1" is repeated`},
	{good + "cluster: {apiVersion: example.com/v1, kind: C, otherVersions: [v2, v3, v4, v5, v6]}", "cluster.otherVersions: more than the limit of 4"},
	{good + "---\n\n# The second.\n" + good, `rules.yaml:9: rule "one": name: an earlier rule`},
	{good + "---\n" + rule("two", "A", "T", "C"), `rule "two": template: rule "one"`},
	{edited("spec.ref", "spec.other") + "---\n" + rule("two", "A", "U", "B"), `rule "two": child: rule "one"`},
	{edited("v1", "v2") + "---\n" + rule("two", "A", "U", "C"), `rule "two": owner.apiVersion: rule "one" has A at example.com/v2`},
	{rule("one", "A", "T", "A"), `rule "one": child: the rules feed each other in a loop`},
	{rule("one", "A", "T", "T"), `rule "one": child: the rules feed each other in a loop`},
	{good + "---\n" + rule("two", "X", "B", "T"), `rule "two": child: the rules feed each other in a loop`},
	{
		good + "---\n" + rule("two", "B", "U", "C") + "---\n" + rule("three", "C", "V", "A"),
		`rules.yaml:13: rule "three": child: the rules feed each other in a loop: "three" makes a A for "one", "one" makes a B for "two", "two" makes a C for "three"`,
	},
	{strings.Repeat(good+"---\n", 101), "rules.yaml:601: more than the limit of 100 rules"},
}

func TestBadRuleStopsStartUp(t *testing.T) {
	for _, bad := range badRules {
		if _, err := load(bad.text); err == nil || !strings.Contains(err.Error(), bad.want) {
			t.Errorf("%.400s\ngave %v\nwant %s", bad.text, err, bad.want)
		}
	}
}

func TestRuleFileAsPeopleSaveIt(t *testing.T) {
	read := func(text string) (*loaded.Function, error) {
		path := filepath.Join(t.TempDir(), "rules.yaml")
		testbed.Must(t, os.WriteFile(path, []byte(text), 0o600))
		return settingsfile.Of("settings", map[string]string{"CLUSTERFN_RULES": path}).Load(expandtemplate.Function())
	}
	clean := good + "---\n" + rule("two", "C", "U", "D")
	want, err := read(clean)
	testbed.Must(t, err)
	got, err := read("\ufeff" + strings.ReplaceAll("# Ours.\n---\n"+clean+"\n---\n", "\n", " \r\n"))
	testbed.Must(t, err)
	if len(got.Chores) != 2 || !reflect.DeepEqual(got.Role(), want.Role()) {
		t.Errorf("got the role %v, want %v", got.Role(), want.Role())
	}
	if _, err := read(clean + strings.Repeat("#", 1<<20)); err == nil || !strings.Contains(err.Error(), "limit of 1 MiB") {
		t.Errorf("a file past the limit gave %v", err)
	}
}

func TestKindWithSeveralPartsHasOneSource(t *testing.T) {
	function, err := load(good + "---\n" + rule("two", "B", "T", "C"))
	testbed.Must(t, err)
	var got []string
	for _, watch := range function.Watches {
		got = append(got, fmt.Sprint(watch.Kind.Name, watch.Only))
	}
	if want := "A[add update] T[add update] B[add delete update] C[delete]"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

// FuzzRules holds that a rule file is either refused by name, or gives a role of plain names that
// can change nothing that exists.
func FuzzRules(f *testing.F) {
	for _, path := range []string{"byoh.yaml", example + "/rules.yaml"} {
		text, err := os.ReadFile(path)
		testbed.Must(f, err)
		f.Add(string(text))
	}
	for _, bad := range badRules[:len(badRules)-1] {
		f.Add(bad.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		function, err := load(text)
		if err != nil {
			if !strings.Contains(err.Error(), "rules.yaml:") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		for _, access := range loaded.Accesses(function.Permissions) {
			harmless := access.Verb == "get" || access.Verb == "list" || access.Verb == "watch" || access.Verb == "create" || access.Subresource == "finalizers"
			if !harmless || strings.ContainsAny(access.Group+access.Resource, "*/ \n") || access.Group+access.Resource == "secrets" {
				t.Errorf("the role allows %+v", access)
			}
		}
	})
}
