package yamlfn_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
)

const (
	examples = "../../../examples/yaml"

	// Each of these is one line, but for head.
	named   = "function: f\n"
	head    = named + "for: {apiVersion: v1, kind: ConfigMap, selector: a}\n"
	patch   = "patch: {data: {a: b}}\n"
	readsS  = "read: {s: {apiVersion: v1, kind: Secret, name: s}}\n"
	onPods  = named + "for: {apiVersion: v1, kind: Pod}\n"
	onNodes = named + "for: {apiVersion: v1, kind: Node}\n"
)

func load(text string) (*loaded.Function, error) {
	file, err := yamlfn.Parse("f.fn.yaml", []byte(text))
	if err != nil {
		return nil, err
	}
	return loaded.Load(file.Function(), config.New(nil, nil))
}

func selecting(selector string) string {
	return named + "for: {apiVersion: v1, kind: Pod, selector: " + selector + "}\n" + patch
}

func child(metadata string) string {
	return "children:\n- apiVersion: v1\n  kind: ConfigMap\n  metadata: " + metadata + "\n"
}

// mistakes maps a file to the line and the words of its error. An editor finds those of bySchema too.
var (
	bySchema = map[string]string{
		"- a\n":                       "1: this must be a map of the fields function,",
		"apiVersion: v1\nkind: Pod\n": "1: this is a Kubernetes object, not a function",
		"# About.\n\n---\n" + head + "pach: {}\n": "6: pach: there is no such field; did you mean patch?",
		head:                                         "1: the function does nothing; add patch, children or delete",
		named + patch:                                "1: for: this field is missing; add it",
		"function: My_F\n":                           `1: function: "My_F" cannot name a function; use up to 40`,
		head + "patch:\nmetadata: {}\n":              "4: metadata: there is no such field",
		head + "when:\n" + patch:                     "3: when: this field has no value",
		head + "when: object.a == 1\n" + patch:       "3: when: a condition is one expression; put all of it inside one ${…}",
		head + "patch: [{op: add}]\n":                "3: patch: this must be a merge patch",
		head + "children: {a: b}\n":                  "3: children: this must be a list",
		head + child("{namespace: a}"):               "6: children[0].metadata.name: this field is missing",
		head + child("{name: a, labels: {b: true}}"): "6: children[0].metadata.labels.b: this must be text; put it in quotes",
		head + patch + "mode: reprot\n":              "4: mode: ",
		head + patch + "maxRemovals: -1\n":           "4: maxRemovals: ",
		head + patch + "maxRemovals: 1001\n":         "4: maxRemovals: ",
		head + patch + "maxRemovals: none\n":         "4: maxRemovals: ",
		head + patch + "crossNamespaces: [team-*]\n": `4: crossNamespaces[0]: "team-*" is not the name of a namespace`,
		head + patch + "holdsData: Secret\n":         "4: holdsData: this must be a list",
		head + "delete: {after: 1h}\n":               "3: delete.after: there is no such field; use one of at",

		head + patch + "params: {a: 1}\n":                                   "4: params.a: give a param its default and a line about it",
		head + patch + "params: {a: {about: b}}\n":                          "4: params.a.default: this field is missing",
		head + patch + "params: {a: {default: [1]}}\n":                      "4: params.a.default: a param's list has only text",
		head + patch + "lastChange: {}\n":                                   "4: lastChange: name a value",
		head + child("{name: a}") + "  keep: always\n":                      "7: children[0].keep: write once",
		head + child("{name: a}") + "  when:\n":                             "7: children[0].when: this field has no value",
		head + child("{name: a}") + "  adopt: yes please\n":                 "7: children[0].adopt: a condition is one expression",
		head + child("{name: a}") + "  forEach: ${[1]}\n":                   "7: children[0].forEach: give one name with its list or map",
		head + child("{name: a}") + "  forEach: {i: teams}\n":               "7: children[0].forEach.i: this must be a list or a map",
		head + child("{name: a}") + "  id: my-child\n":                      "7: children[0].id: an expression could not refer to this name",
		head + child("{name: a}") + "  exact: data\n":                       "7: children[0].exact: this must be a list",
		named + "for: []\n" + patch:                                         "2: for: this list is empty",
		named + "for: [{apiVersion: v1, kind: Pod, onlyNew: 1h}]\n" + patch: "2: for[0].onlyNew: write true or false",

		named + "for:\n  apiVersion: v1\n  kind: ${x}\n":                           "4: for.kind: this field cannot have an expression",
		named + "for: {apiVersion: v1, kind: Pod, selector: ''}\n" + patch:         "2: for.selector: write a selector as kubectl's -l takes it",
		named + "for: {apiVersion: v1, kind: Pod, namespaces: []}\n" + patch:       "2: for.namespaces: this list is empty",
		named + "for: {apiVersion: v1, kind: Pod, namespaces: [team-*]}\n" + patch: `2: for.namespaces[0]: "team-*" is not the name of a namespace`,
		head + patch + "read:\n  a: {apiVersion: v1, kind: Pod}\n":                 "5: read.a: say which objects to read by exactly one of",
		head + patch + "let:\n  my-name: 1\n":                                      `5: let["my-name"]: an expression could not refer to this name`,
		head + patch + "hold:\n- if: true\n  reason: not now\n  message: m\n":      "6: hold[0].reason: a reason is one CamelCase word",
	}
	byLoader = map[string]string{
		"": "1: the file is empty",
		head + child("{name: a, namespace: b}") + "holdsData: [Secrets]\n": `7: holdsData[0]: the function removes no "Secrets"`,
		"function: shared\n":                        "1: function: the manifests have a folder shared",
		head + patch + "---\n" + head:               "5: a second document starts here",
		head + patch + patch:                        `line 4: key "patch" already set`,
		head + "patch: {data: {a: ${1}}}\n":         "if the cause is the ${…} on line 3, put that value in quotes",
		head + "when: ${true ? true : false}\n":     "if the cause is the ${…} on line 3, put that value in quotes",
		head + "when: ${1 + 1}\n" + patch:           "3: when: this is never true or false",
		head + "delete: {at: tomorrow}\n":           `3: delete.at: "tomorrow" is not a time`,
		head + "delete:\n  at: ${duration('1h')}\n": "4: delete.at: this must be a time",
		head + "patch:\n  data:\n    a: ${objet}\n": "5: patch.data.a: ${objet}: the name objet is unknown; use object",
		head + "patch:\n  data:\n    a: ${1}\n":     "5: patch.data.a: this must be text; write ${string(…)}",
		head + "patch:\n  metadata:\n    name: a\n": "5: patch.metadata.name: a patch cannot change this field",
		head + child("{name: ../secrets/a}"):        `6: children[0].metadata.name: "../secrets/a" cannot be the name of an object`,
		head + child("{name: a, labels: {a: b}}"):   "4: children[0]: this child is a ConfigMap that the function would work on too",
		onNodes + child("{name: a}"):                "4: children[0]: a Node is in no namespace, so that of this ConfigMap has no default",

		head + child("{name: a, labels: '${object.metadata.labels}'}"):                  "4: children[0]: this child is a ConfigMap that the function would work on too",
		head + patch + "let:\n  a: ${b}\n  b: ${a}\n":                                   "5: let.a: this is computed from itself (a, b, a)",
		head + patch + "let:\n  object: 1\n":                                            "5: let.object: this name is taken",
		head + readsS + child("{name: '${s.data.name}'}"):                               "7: children[0].metadata.name: this comes from a Secret's data",
		head + readsS + "patch: \"${{'data': s.data}}\"\n":                              "4: patch: this comes from a Secret's data",
		named + "for: {apiVersion: v1, kind: Deployment}\n" + patch:                     "2: for.kind: v1 Deployment is not a known kind; for Kubernetes' own, write apiVersion: apps/v1",
		named + "for: {apiVersion: example.com/v1, kind: Widget}\n" + patch:             "2: for.kind: example.com/v1 Widget is not a known kind; correct its spelling, or give its CRD",
		named + "for: {apiVersion: v1, kind: Pod, selector: 'a in'}\n" + patch:          "2: for.selector: ",
		named + "for: {apiVersion: v1, kind: Pod, selector: 'a>1'}\n" + patch:           "2: for.selector: ",
		named + "for: {apiVersion: v1, kind: Node, namespaces: [a]}\n" + patch:          "2: for.namespaces: a Node is in no namespace",
		named + "for: {apiVersion: v1, kind: Pod, namespaced: false}\n" + patch:         "2: for: Pod has resource: pods and namespaced: true",
		named + "for: {apiVersion: v1, kind: S, resource: secrets, namespaced: true}\n": "2: for.resource: secrets is the plural of another kind",

		head + "when: ! ${true}\n" + patch:                                          "3: YAML takes a ! at the start of a value for a tag",
		head + "patch:\n  data:\n    a: {{ object.metadata.name }}\n":               "A function computes a value with ${…}",
		head + "delete: {at: '0001-01-01T00:00:00Z'}\n":                             `3: delete.at: "0001-01-01T00:00:00Z" comes from a time that was never set`,
		head + readsS + "patch: {status: {a: '${s.data.a}'}}\n":                     "4: patch.status.a: this puts a Secret's data in a status",
		head + "patch: " + strings.Repeat("{a: ", 9000) + strings.Repeat("}", 9000): "nested deeper than the limit of 128",

		selecting("' '"): "2: for.selector: write a selector as kubectl's -l takes it",
		selecting("{matchLabels: null, app: web}"): "2: for.selector: app is beside matchLabels or matchExpressions; indent it",
		selecting("{matchLabels: null}"):           "2: for.selector: matchLabels has nothing in it",
		selecting("{matchLabel: {app: web}}"):      "2: for.selector: matchLabel is no label; did you mean matchLabels",
		selecting("{app: null}"):                   "2: for.selector: the label app has no value",

		onPods + "patch: {spec: {containers: [{image: a}]}}\n":                "3: patch.spec.containers[0]: this list is merged by name, which the item lacks",
		onPods + "patch: {spec: {containers: [{$patch: replace}]}}\n":         "the only directive is delete",
		onPods + "patch: {spec: {tolerations: [{key: a, $patch: delete}]}}\n": "this list has no key, so it is replaced whole",

		named + "for: [{apiVersion: v1, kind: Pod}, {apiVersion: v1, kind: Pod}]\n" + patch:                                   "2: for[1]: an earlier entry is for Pod too",
		selecting(`"${params.a}"`) + "params: {a: {default: ''}}\n":                                                           "2: for.selector: write a selector as kubectl's -l takes it",
		selecting(`"a=${params.a}"`) + "params: {a: {default: 'b,!c'}}\n":                                                     `"b,!c" cannot be a part of a label`,
		selecting(`"a=${object.kind}"`):                                                                                       "2: for.selector: this field cannot have an expression, but for params",
		named + "for: {apiVersion: v1, kind: Pod, namespaces: '${params.a}'}\nparams: {a: {default: []}}\n" + patch:           "2: for.namespaces: the params leave this empty",
		head + "params: {size: {default: 1}}\nwhen: ${params.sise > 0}\n" + patch:                                             "4: when: ${params.sise > 0}: of params, the file has only params.size",
		head + patch + "params: {a: {default: 1}}\nlet: {params: 1}\n":                                                        "5: let.params: this name is taken",
		head + patch + "params: {aB: {default: 1}, a_b: {default: 1}}\n":                                                      "another param has the setting CLUSTERFN_PARAM_A_B too",
		head + child("{name: a}") + "  keep: once\n  adopt: true\n":                                                           "8: children[0].adopt: a child that is made once takes nothing over",
		head + readsS + patch + "when: ${after(timestamp(s.data.until))}\n":                                                   "5: when: a time comes from a Secret's data",
		head + child("{name: a}") + "  id: a\n  forEach: {i: '${lists.range(count)}'}\nlet: {count: '${size(children.a)}'}\n": "8: children[0].forEach.i: children.a is not known here",
		head + patch + "lastChange: {a: '${lastChange.a}'}\n":                                                                 "4: lastChange: a value that is computed from lastChange",
		head + patch + "params: {a: {default: '${object.kind}'}}\n":                                                           "4: params.a.default: the only expression in a default is ${ownNamespace}",
		head + child("{name: '${i}'}") + "  foreach: {i: [a]}\n":                                                              "7: children[0].foreach: there is no such field; did you mean forEach?",
		head + child("{name: a}") + "  exact: [metadata]\n":                                                                   "7: children[0].exact[0]: name a field that the child has",
		head + child("{name: a}") + "  forEach: {object: [1]}\n":                                                              "7: children[0].forEach.object: this name is taken",
		head + child("{name: '${children.a.metadata.name}'}") + "  id: a\n":                                                   "6: children[0].metadata.name: children.a is not known here",
		head + child("{name: a}") + "  id: a\nwhen: ${children.a != null}\n":                                                  "8: when: children.a is not known here",
		head + child("{name: a}") + "  id: a\n  when: ${children.?a.hasValue()}\n":                                            "leave out the ? after children",
		head + readsS + child("{name: '${e.value}'}") + "  forEach: {e: '${s.data}'}\n":                                       "7: children[0].metadata.name: this comes from a Secret's data",
		onPods + "patch: {spec: {tolerations: {$add: {key: a}}}}\n":                                                           `3: patch.spec.tolerations["$add"]: this must be a list`,
		onPods + "patch: {spec: {tolerations: {$add: [{key: a}], $remov: [{key: b}]}}}\n":                                     "only $add and $remove can stand in the place of a list",
		onPods + "patch: {metadata: {annotations: {$replace: {a: b}}}}\n":                                                     "so it cannot be replaced",
		named + `for: [{apiVersion: v1, kind: ConfigMap}, {apiVersion: v1, kind: Secret}]
children:
- {when: "${object.kind == 'Secret'}", apiVersion: v1, kind: ConfigMap, metadata: {name: "${object.metadata.name}-a"}}
- {when: "${object.kind == 'ConfigMap'}", apiVersion: v1, kind: Secret, metadata: {name: "${object.metadata.name}-a"}}`: "and so on without end",

		head + patch + "# " + strings.Repeat("x", 300<<10): "larger than the limit of 256 KiB",
	}
)

func TestAMistakeGetsItsLineAndACure(t *testing.T) {
	for _, mistakes := range []map[string]string{bySchema, byLoader} {
		for text, want := range mistakes {
			if want[0] >= '0' && want[0] <= '9' {
				want = "f.fn.yaml:" + want
			}
			if _, err := load(text); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%.300s\ngot  %v\nwant %s", text, err, want)
			}
		}
	}
}

func TestChildrenOfTheSubjectsKindAreAllowedIfNeverSelected(t *testing.T) {
	for _, subjects := range []string{"selector: a", "selector: b=other", "selector: '!clusterfn.dev/function'", "namespaces: [here]"} {
		if _, err := load(named + "for: {apiVersion: v1, kind: ConfigMap, " + subjects + "}\n" + child("{name: a, namespace: there, labels: {b: c}}")); err != nil {
			t.Errorf("%s: %v", subjects, err)
		}
	}
}

func TestTheNewVariablesLeaveTheirNamesToAFileThatHasNone(t *testing.T) {
	if _, err := load(head + "let: {params: {a: b}, children: [1], lastChange: 1, after: 2, ip: 3}\nwhen: ${params.a == 'b' && children[0] + lastChange + after + ip > 0}\n" + patch); err != nil {
		t.Error(err)
	}
}

func goodFiles(tb testing.TB) map[string]string {
	tb.Helper()
	shipped, _ := filepath.Glob(examples + "/*/*.fn.yaml")
	tested, _ := filepath.Glob("testdata/*.fn.yaml")
	ready, _ := filepath.Glob("../../../catalog/*/*.fn.yaml")
	texts := map[string]string{}
	for _, path := range slices.Concat(shipped, tested, ready) {
		text, err := os.ReadFile(path)
		testbed.Must(tb, err)
		texts[path] = string(text)
	}
	if len(shipped) != 4 {
		tb.Fatalf("the examples are %v", shipped)
	}
	return texts
}

func TestTheExamplesAreShort(t *testing.T) {
	for path, text := range goodFiles(t) {
		if lines := strings.Count(text, "\n"); strings.HasPrefix(path, examples) && lines > 20 {
			t.Errorf("%s has %d lines", path, lines)
		}
	}
}

func TestTheSchemaAgreesWithTheLoader(t *testing.T) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(yamlfn.Schema))
	testbed.Must(t, err)
	compiler := jsonschema.NewCompiler()
	testbed.Must(t, compiler.AddResource("schema.json", document))
	schema, err := compiler.Compile("schema.json")
	testbed.Must(t, err)
	validate := func(text string) error {
		var value any
		testbed.Must(t, yaml.Unmarshal([]byte(text), &value))
		return schema.Validate(value)
	}
	for path, text := range goodFiles(t) {
		if err := validate(text); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
	for text := range bySchema {
		if validate(text) == nil {
			t.Errorf("the schema passes:\n%s", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range goodFiles(f) {
		f.Add(text)
	}
	for text := range bySchema {
		f.Add(text)
	}
	located := regexp.MustCompile(`^(f\.fn\.yaml:|[a-z0-9-]+: f\.fn\.yaml:\d+: .* is not a known kind)`)
	f.Fuzz(func(t *testing.T, text string) {
		if function, err := load(text); err != nil && !located.MatchString(err.Error()) {
			t.Fatalf("the error does not name the file: %v", err)
		} else if err == nil && len(function.Role()) == 0 {
			t.Fatal("it has no role")
		}
	})
}
