package fieldcheck_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/fieldcheck"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/replay/schemas"
)

// Each of these is two lines, and what follows starts on the third.
const (
	onPods        = "function: f\nfor: {apiVersion: v1, kind: Pod}\n"
	onDeployments = "function: f\nfor: {apiVersion: apps/v1, kind: Deployment}\n"
	onWidgets     = "function: f\nfor: {apiVersion: example.com/v1, kind: Widget, resource: widgets, namespaced: true}\n"

	deletes = "\ndelete: {at: '2020-01-01'}\n"

	widgets = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              size: {type: integer}
              port: {x-kubernetes-int-or-string: true}
              free: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {known: {type: string}}}
              byName: {type: object, additionalProperties: {type: object, properties: {weight: {type: number}}}}
              inner: {type: object, x-kubernetes-embedded-resource: true, properties: {spec: {type: string}}}
`
)

func check(text string, sources fieldcheck.Sources) (*fieldcheck.Checked, error) {
	file, err := yamlfn.Parse("f.fn.yaml", []byte(text))
	if err != nil {
		return nil, err
	}
	return fieldcheck.Check(file.Outline(nil), sources)
}

func among(tb testing.TB, text string) fieldcheck.Sources {
	tb.Helper()
	trees, err := objects.Read("inputs", []byte(text))
	testbed.Must(tb, err)
	return fieldcheck.Sources{Objects: trees}
}

func when(condition string) string { return `when: "${` + condition + `}"` + deletes }

func child(kind, rest string) string {
	return fmt.Sprintf("children:\n- {%s, metadata: {name: a}, %s}\n", kind, rest)
}

const policy = "apiVersion: networking.k8s.io/v1, kind: NetworkPolicy"

var mistakes = map[string]string{
	onPods + child(policy, "spec: {podSelecter: {}}"):                                                                                   "4: children[0].spec.podSelecter: NetworkPolicy's spec has no field podSelecter; did you mean podSelector?",
	onPods + child(policy, "spec: {podSelector: {matchLabels: null, app: web}}"):                                                        "spec.podSelector has no field app; use one of matchExpressions, matchLabels",
	onPods + child(policy, `spec: "${{'podSelecter': {}}}"`):                                                                            "4: children[0].spec: NetworkPolicy's spec has no field podSelecter",
	onPods + child(policy, `spec: {ingress: "${[1].map(i, {'form': []})}"}`):                                                            "spec.ingress[] has no field form; did you mean from?",
	onPods + child(policy, "spec: {ingress: {from: []}}"):                                                                               "spec.ingress must be a list, and this is a map; check the indentation",
	onPods + child(policy, "whem: false"):                                                                                               "4: children[0].whem: NetworkPolicy has no field whem; did you mean when?",
	onPods + child(policy, "spec: {}, exact: [spec.ingres]"):                                                                            "children[0].exact[0]: NetworkPolicy's spec has no field ingres; did you mean ingress?",
	onPods + "patch: {spec: {tolerations: {$add: [{kye: a}]}}}":                                                                         "spec.tolerations[] has no field kye; did you mean key?",
	onPods + child(policy, "id: a") + "patch: {status: {message: '${children.a.sepc}'}}":                                                "NetworkPolicy has no field sepc; did you mean spec?",
	onPods + child(policy, "forEach: {c: '${object.spec.containers}'}, when: '${has(c.imaeg)}'"):                                        "has no field imaeg; did you mean image?",
	"function: f\nfor: [{apiVersion: apps/v1, kind: Deployment}, {apiVersion: apps/v1, kind: DaemonSet}]\npatch: {spec: {replicas: 0}}": "DaemonSet's spec has no field replicas",
	onPods + child("apiVersion: v1, kind: Secret", "data: {a: b.example.com}"):                                                          "children[0].data.a: this must be base64",
	onPods + child("apiVersion: v1, kind: Secret", "Data: {}"):                                                                          "Secret has no field Data; did you mean data?",
	onDeployments + "patch: {spec: {revisionHistoryLimt: 3}}":                                                                           "3: patch.spec.revisionHistoryLimt: Deployment's spec has no field revisionHistoryLimt; did you mean revisionHistoryLimit?",
	onDeployments + "patch: {metadata: {lables: null}}":                                                                                 "did you mean labels?",
	onDeployments + "patch: {spec: {replicas: three}}":                                                                                  "spec.replicas must be a number, and this is text",
	onDeployments + "patch: {spec: {paused: 'true'}}":                                                                                   "must be true or false, and this is text",
	onDeployments + "patch: {spec: {replicas: '${object.metadata.labels.size}'}}":                                                       "must be a number, and this is text; make all of it one expression, such as ${int(…)}",
	onDeployments + "patch: {spec: {replicas: '${string(1)}'}}":                                                                         "must be a number, and this is text",
	onDeployments + "patch: {metadata: {labels: {a: '${object.spec.replicas}'}}}":                                                       "must be text, and this is a number; write ${string(…)}",
	onPods + "patch: {spec: {containers: [{name: a, env: [{name: b, value: 1}]}]}}":                                                     "spec.containers[].env[].value must be text, and this is a number; put it in quotes",
	onPods + "patch: {metadata: {annotations: {a: '{{ object.metadata.name }}'}}}":                                                      "{{ … }} is not computed here; write ${…}",
	onPods + "patch: {metadata: {labels: {a: '${object.kind}-{{request.name}}'}}}":                                                      "{{ … }} is not computed here",
	onPods + "read: {a: {apiVersion: v1, kind: Pod, name: a, namespace: '{{ b }}'}}" + deletes:                                          "A function computes a value with ${…}",

	onPods + when("!has(object.metadata.ownerReference)"):                  "3: when: ${!has(object.metadata.ownerReference)}: Pod's metadata has no field ownerReference; did you mean ownerReferences?",
	onPods + when("!('ownerReference' in object.metadata)"):                "did you mean ownerReferences?",
	onPods + when("object.?spec.?nodname.orValue('') == ''"):               "did you mean nodeName?",
	onPods + when("object['spec'][?'nodname'].hasValue()"):                 "did you mean nodeName?",
	onPods + when("object.spec.containers.all(c, !has(c.resource))"):       "spec.containers[] has no field resource; did you mean resources?",
	onPods + when("object.spec.containers.all(i, c, !has(c.resource))"):    "did you mean resources?",
	onPods + when("has(object.spec.containers.filter(c, true)[0].imag)"):   "did you mean image?",
	onPods + when("object.?spec.optMap(s, has(s.nodname)).orValue(false)"): "did you mean nodeName?",
	onPods + when("has(object.spec.containers.image)"):                     "spec.containers is a list, so it has no field image",
	onPods + when("has(object.metadata.labels.example.com)"):               "is a single value, so it has no field com; write a key that has dots as ['a.b']",

	onPods + "let: {both: {of: '${object.spec.containers + object.spec.volumes}'}}\n" + when("both.of.exists(x, has(x.secrett))"): "did you mean secret?",
	onPods + "read: {nodes: {apiVersion: v1, kind: Node, selector: a}}\n" + when("nodes.exists(n, has(n.spec.taint))"):            "Node's spec has no field taint",
	onPods + "read: {nodes: {apiVersion: v1, kind: Node, selector: a}}\n" + when("has(nodes.spec)"):                               "a list has no field spec",

	onWidgets + "patch: {spec: {sise: 1}}":                   "Widget's spec has no field sise; did you mean size?",
	onWidgets + "patch: {spec: {byName: {a: {wieght: 1}}}}":  "did you mean weight?",
	onWidgets + when("!has(object.metadata.ownerReference)"): "did you mean ownerReferences?",

	"function: f\nfor: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition}\n" + when("has(object.spec.grup)"): "did you mean group?",
	"function: f\nfor: {apiVersion: apiregistration.k8s.io/v1, kind: APIService}\n" + when("has(object.spec.servce)"):           "did you mean service?",
}

func TestAMistakeGetsItsLineAndTheNearestName(t *testing.T) {
	for text, want := range mistakes {
		if _, err := check(text, among(t, widgets)); err == nil || !strings.HasPrefix(err.Error(), "f.fn.yaml:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", text, err, want)
		}
	}
}

func TestWhatIsRightPasses(t *testing.T) {
	for _, text := range []string{
		onPods + when("'a' in object.metadata.finalizers && 'b' in object.metadata.labels && has(object.metadata.labels.c)"),
		onPods + when("(object.spec.containers + object.spec.volumes).exists(x, has(x.image) || has(x.secret))"),
		onPods + when("object.spec[object.metadata.name].whatever == 1"),
		onPods + when("object.?spec.affinity.orValue({'mine': 1}).mine == 1"),
		onPods + when("object.spec.containers.map(c, {'id': c.name}).exists(m, m.id == 'a' || has(m.other))"),
		onPods + when("object.spec.containers.transformMapEntry(i, c, {c.name: c}).app.image == 'a'"),
		onPods + "patch: {spec: {containers: [{name: a, $patch: delete}, {name: b, resources: {limits: {cpu: 1, memory: 1Gi}}}]}}",
		onPods + "patch: {metadata: {annotations: {alert: '{{ $labels.pod }} {{ .object.name }}'}}}",
		onDeployments + `patch: {spec: {replicas: "${object.metadata.labels.?n.optMap(n, int(n))}", strategy: {rollingUpdate: {maxSurge: 1}}, template: {metadata: {creationTimestamp: null}}}}`,
		onWidgets + "patch: {spec: {port: http, free: {any: {thing: 1}}, byName: {a: {weight: 0.5}}, inner: {kind: A, metadata: {name: a}}}}",
		onWidgets + when("has(object.spec.free.any.thing) && object.kind == 'Widget'"),
	} {
		if _, err := check(text, among(t, widgets)); err != nil {
			t.Errorf("%s\n%v", text, err)
		}
	}
}

func TestWhatCannotBeCheckedIsSaid(t *testing.T) {
	checked, err := check(onWidgets+"patch: {spec: {sise: '{{ name }}'}}", fieldcheck.Sources{})
	testbed.Must(t, err)
	want := "[The fields of Widget are not checked: its CRD is not among the inputs. f.fn.yaml:3: patch.spec.sise: {{ … }} is written as it stands. To compute a value, write ${…}.]"
	if got := fmt.Sprint(checked.Remarks); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAFieldOfANewerServerIsUsable(t *testing.T) {
	const file = onPods + "when: ${has(object.spec.warpDrive.speed)}\npatch: {spec: {warpDrive: {speed: 9}}}\n"
	if _, err := check(file, among(t, "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {warpDrive: {}}}")); err == nil {
		t.Error("it passes though no server has shown that the field exists")
	}
	if _, err := check(file, among(t, "{apiVersion: v1, kind: Pod, metadata: {name: a, uid: b}, spec: {warpDrive: {}}}")); err != nil {
		t.Errorf("with an object that has it: %v", err)
	}
	asked := 0
	newer := fieldcheck.Sources{Cluster: func(kind functions.Kind) (*schemas.Shape, error) {
		asked++
		return schemas.FromOpenAPI([]byte(`{"components": {"schemas": {
			"Pod": {"type": "object", "x-kubernetes-group-version-kind": [{"group": "", "version": "v1", "kind": "Pod"}],
				"properties": {"apiVersion": {"type": "string"}, "kind": {"type": "string"}, "spec": {"allOf": [{"$ref": "#/components/schemas/PodSpec"}]}}},
			"PodSpec": {"type": "object", "properties": {"warpDrive": {"type": "object", "properties": {"speed": {"type": "integer"}}}}}}}}`), kind)
	}}
	if _, err := check(file, newer); err != nil {
		t.Errorf("with a cluster that has it: %v", err)
	}
	if _, err := check(strings.Replace(file, "speed: 9", "sped: 9", 1), newer); err == nil || !strings.Contains(err.Error(), "did you mean speed?") {
		t.Errorf("a typo in that field: %v", err)
	}
	if _, err := check(onPods+deletes, newer); err != nil || asked != 2 {
		t.Errorf("a file with no doubt in it: %v, and the cluster was asked %d times in all", err, asked)
	}
}

// maxAllocated caps all that loading and checking one file may allocate, garbage included.
const maxAllocated = 256 << 20

// costly are files that make much of few bytes.
func costly() []string {
	doubling := onPods + "let:\n  a0: ${object}\n"
	wide := onPods + "let:\n  a0: ${object}\n"
	for i := 1; i < 60; i++ {
		doubling += fmt.Sprintf("  a%d: \"${true ? a%d.x : a%[2]d.y}\"\n", i, i-1)
		wide += fmt.Sprintf("  a%d: {x: '${a%d}', y: '${a%[2]d}'}\n", i, i-1)
	}
	deep := func(depth int, key, leaf string) string {
		return onPods + "patch: " + strings.Repeat("{"+key+": ", depth) + leaf + strings.Repeat("}", depth)
	}
	many := "[" + strings.Repeat("1,", 60_000) + "1]"
	return []string{
		doubling + when("a59 == 1"), wide + "patch: {spec: '${a59}'}", wide + when("a59 == a58"),
		deep(9000, "a", "1"), deep(120, "a", many), deep(120, strings.Repeat("k", 900), many),
		deep(3, "a", "["+strings.Repeat("'${object}',", 20_000)+"1]"),
		onPods + "let: {a: &a " + many + "}\npatch: {a: [" + strings.Repeat("*a,", 14) + "1]}",
	}
}

func FuzzLoadAndCheck(f *testing.F) {
	paths, _ := filepath.Glob("../../../examples/yaml/*/*.fn.yaml")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		testbed.Must(f, err)
		f.Add(string(text))
	}
	for text := range mistakes {
		f.Add(text)
	}
	for _, text := range costly() {
		f.Add(text)
	}
	sources := among(f, widgets)
	_, _ = check(onPods+deletes, sources) // The first check reads the schemas.
	f.Fuzz(func(t *testing.T, text string) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := check(text, sources)
		runtime.ReadMemStats(&after)
		if err != nil && !strings.HasPrefix(err.Error(), "f.fn.yaml:") {
			t.Errorf("the error does not name the file: %.300v", err)
		}
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > maxAllocated {
			t.Errorf("%d bytes took %d MiB: %.200v", len(text), allocated>>20, err)
		}
	})
}
