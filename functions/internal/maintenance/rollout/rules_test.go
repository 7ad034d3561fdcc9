package rollout

import (
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

func compile(t *testing.T, more string) (*Rules, error) {
	t.Helper()
	spec, err := yaml.YAMLToJSON([]byte("{version: v2, nodeSelector: {}, concurrency: 3, job: {template: {spec: {containers: [{name: a, image: b}]}}}, " + more + "}"))
	if err != nil {
		t.Fatal(err)
	}
	r := &Stored{Spec: spec}
	r.Name = "os"
	return r.Rules()
}

func TestAMistakeIsNamed(t *testing.T) {
	const (
		object  = "object: {apiVersion: apps/v1, kind: Deployment, namespace: a, name: b}"
		prepare = "prepare: {template: {spec: {containers: [{name: a, image: b}]}}}"
	)
	for mistake, named := range map[string]string{ //nolint:gosec // The password is made up.
		"wave: []":                                         `unknown field "wave"`,
		"waves: [{node: 1}]":                               `unknown field "waves[0].node"`,
		"waves: [{soak: 1h}, {nodes: 2}]":                  "spec.waves[0] has no nodes",
		"waves: [{nodes: 0}]":                              `spec.waves[0].nodes is "0"`,
		`waves: [{nodes: "10"}]`:                           "without quotes",
		"waves: [{concurrency: 150%}]":                     `spec.waves[0].concurrency is "150%"`,
		"waves: [{soak: 1d}]":                              `spec.waves[0].soak is "1d"`,
		"waves: [{soak: -1h}]":                             "must be at least 0s",
		"minReadySeconds: -1":                              "cannot be negative",
		"after: first":                                     "spec.after is the wrong sort of value (string); write a list",
		"minReadySeconds: 30s":                             "write a whole number",
		"after: [os]":                                      "spec.after[0]",
		"repeat: 24h":                                      "spec.repeat needs spec.prepare",
		"repeat: 1s, " + prepare:                           "must be at least 1m",
		"verify: {}":                                       "spec.verify.template.spec.containers",
		"prepare: {spec: {}}":                              `unknown field "prepare.spec"`,
		"waitForPodCompletion: {podSelector: '=a'}":        "spec.waitForPodCompletion.podSelector",
		"gates: [{}]":                                      "spec.gates[0]: give it either",
		"gates: [{" + object + "}]":                        "spec.gates[0]: give it either",
		"gates: [{" + object + ", require: obj.a}]":        "obj",
		"gates: [{" + object + ", require: object.a = 1}]": "spec.gates[0]: require",
		"gates: [{" + object + ", require: size(object)}]": "true or false",

		"gates: [{object: {apiVersion: v1, kind: Secret, namespace: a, name: b}, require: 'true'}]":  "cannot be a Secret",
		"gates: [{object: {apiVersion: v1, kind: Node, name: 'a; reboot'}, require: 'true'}]":        "object.name",
		"gates: [{object: {apiVersion: ../v1, kind: Node, name: a}, require: 'true'}]":               "needs an apiVersion",
		"gates: [{prometheus: {url: 'prometheus:9090', blockOn: up}}]":                               "prometheus.url must be such as",
		"gates: [{prometheus: {url: 'https://me:hunter2@prometheus', blockOn: up}}]":                 "no password",
		"verify: {template: {spec: {containers: [{name: Main, image: b}]}}}":                         `the container "Main" needs a name`,
		"verify: {template: {spec: {containers: [{name: a, image: b, volumeMounts: [{name: c}]}]}}}": `mounts "c"`,
	} {
		if _, err := compile(t, mistake); err == nil || !strings.Contains(err.Error(), named) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", mistake, err)
		}
	}
}

func TestWavesScaleWithTheFleet(t *testing.T) {
	rules, err := compile(t, "waves: [{nodes: 1}, {nodes: 10%, concurrency: 1%, soak: 1h}]")
	if err != nil {
		t.Fatal(err)
	}
	if first := rules.Wave(1, 101); first.Nodes != 1 || first.Concurrency != 3 {
		t.Errorf("the first wave is %+v", first)
	}
	if second := rules.Wave(2, 101); second.Nodes != 11 || second.Concurrency != 2 || second.Last {
		t.Errorf("the second wave is %+v", second)
	}
	if rest := rules.Wave(9, 101); !rest.Last || rest.Concurrency != 2 || rest.Soak != 0 {
		t.Errorf("the rest is %+v", rest)
	}
}
