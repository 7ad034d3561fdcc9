package cases

import (
	"context"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
)

const oneOrder = `function: clerk
brief: true
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: order-1}, data: {a: b}}
---
`

const delivered = `deliver: add ConfigMap/default/order-1
expect: |
  patch ConfigMap/default/order-1: set done
`

func run(ctx context.Context, decide decision, text string) error {
	c, err := Parse("my.case.yaml", []byte(text), []functions.Function{clerkFunction(decide, "")})
	if err != nil {
		return err
	}
	return c.Run(ctx, InMemory{})
}

func TestSlowACaseThatNeverSettlesFails(t *testing.T) {
	if testing.Short() {
		t.Skip("not with -short, since it runs until the limit on writes")
	}
	neverSettles := func(_ context.Context, _ *clerk, order *corev1.ConfigMap) functions.Plan {
		return functions.Do(set(order, "a", order.Data["a"][1:]+order.ResourceVersion[:1]), set(order, "version", order.ResourceVersion))
	}
	if err := run(t.Context(), neverSettles, oneOrder+"deliver: ping"); err == nil || !strings.Contains(err.Error(), "does not settle") {
		t.Errorf("got %.500v", err)
	}
}

func TestWhatFailsACase(t *testing.T) {
	repeatsItsEffect := func(_ context.Context, c *clerk, order *corev1.ConfigMap) functions.Plan {
		send := functions.Effect("Parcel", order.Name, "send it", func(context.Context) error { return nil })
		if c.Outcome(send.Verb, send.Target).Tried {
			return functions.Plan{}
		}
		return functions.Do(send)
	}
	oversteps := func(_ context.Context, _ *clerk, order *corev1.ConfigMap) functions.Plan {
		return functions.Do(functions.Create(functions.Secrets, &corev1.Secret{ObjectMeta: order.ObjectMeta}, "make it"))
	}
	for want, c := range map[string]struct {
		decide decision
		steps  string
	}{
		"+patch ConfigMap/default/order-1: set done":  {sound, "deliver: ping"},
		"-patch ConfigMap/default/order-1: set done":  {sound, delivered + "---\n" + delivered},
		"data.done is yes, not no":                    {sound, delivered + "check: {apiVersion: v1, kind: ConfigMap, metadata: {name: order-1}, data: {done: 'no'}}"},
		"absent: ConfigMap/default/order-1 exists":    {sound, delivered + "absent: ConfigMap/default/order-1"},
		`never made the request "delete ConfigMap/*"`: {sound, "refuse: {request: delete ConfigMap/*}\n---\n" + delivered},
		"again must write nothing":                    {repeatsItsEffect, "deliver: add ConfigMap/default/order-1\nexpect: 'effect Parcel/order-1: send it'"},
		"Permissions do not allow create on secrets":  {oversteps, "deliver: ping"},
	} {
		if err := run(t.Context(), c.decide, oneOrder+c.steps); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %.500v", want, err)
		}
	}
}

func TestABrokenCaseIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       "my.case.yaml: empty",
		"# Note.\n\nfunction: other":             `my.case.yaml:3: there is no function "other"`,
		"function: clerk\nformat: 2\nnovelty: 1": "format 2 is newer",
		"function: clerk\nsettings: {CLUSTERFN_MOOD: 1}": "has no setting CLUSTERFN_MOOD",
		"function: clerk\ninclude: [absent.yaml]":        "my.case.yaml:1: include: open absent.yaml",
		oneOrder:                  "no step",
		oneOrder + "delivr: ping": `my.case.yaml:6: unknown field "delivr"`,
		oneOrder + "deliver: ping\ndeliver: ping":                                       `line 7: key "deliver" already set`,
		oneOrder + "deliver: ping\nadvance: 1s":                                         "my.case.yaml:6: a step has one action",
		oneOrder + "deliver: add ConfigMap/x":                                           "should be ConfigMap/NAMESPACE/NAME",
		oneOrder + "deliver: {type: x}":                                                 "my.case.yaml:6: ",
		oneOrder + "advance: -1s":                                                       "positive duration",
		oneOrder + "refuse: {request: poke Pod/x}":                                      "a verb out of",
		oneOrder + "delete: ConfigMap/default/x":                                        `my.case.yaml:6: ConfigMap/default/x: configmaps "x" not found`,
		oneOrder + "advance: 1s\n---\n{apiVersion: v1, kind: Pod, metadata: {name: p}}": "my.case.yaml:8: an object after the first step",
	} {
		if err := run(t.Context(), sound, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestTheClusterInMemorySuppliesCRDDefaults(t *testing.T) {
	err := run(t.Context(), sound, `function: clerk
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: geese.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Goose, plural: geese}
  versions:
  - name: v1
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {legs: {type: integer, default: 2}}}}}}
---
{apiVersion: example.com/v1, kind: Goose, metadata: {name: g, finalizers: [example.com/keep]}, spec: {unknown: 1}}
---
delete: Goose/default/g
check: {apiVersion: example.com/v1, kind: Goose, metadata: {name: g, generation: 2}, spec: {legs: 2, unknown: null}}
---
edit: {apiVersion: example.com/v1, kind: Goose, metadata: {name: g, finalizers: null}}
absent: Goose/default/g
`)
	if err != nil {
		t.Error(err)
	}
}

// Whatever the text, the reader and the runner give a result or an error that names the file.
func FuzzCase(f *testing.F) {
	f.Add(orders)
	f.Add(oneOrder + delivered)
	f.Add(oneOrder + "before: patch ConfigMap/*\npurge: [ConfigMap/default/order-1]\n---\npaused: false\n---\nrefuse: {request: get ConfigMap/*, code: 500, times: 1}\n---\ndeliver: ping\n---\nadvance: 1m\n")
	f.Add(oneOrder + `deliver: {specversion: "1.0", id: a, source: b, type: dev.clusterfn.wake, data: {sweep: {}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "include") {
			t.Skip("it would read this machine's files")
		}
		if err := run(t.Context(), sound, text); err != nil && !strings.HasPrefix(err.Error(), "my.case.yaml") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

func TestAStepMayPutManyObjects(t *testing.T) {
	puts, expect := "put:\n", "expect: |\n"
	for i := range spareTurns + 100 {
		puts += fmt.Sprintf("- {apiVersion: v1, kind: ConfigMap, metadata: {name: order-%d}, data: {a: b}}\n", 1000+i)
		expect += fmt.Sprintf("  patch ConfigMap/default/order-%d: set done\n", 1000+i)
	}
	if err := run(t.Context(), sound, oneOrder+puts+expect); err != nil {
		t.Errorf("%.500v", err)
	}
}
