package policy_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/policy"
)

var settings = functions.ConfigMaps.Ref("default", "settings")

// checksum is a function that keeps the checksum of one key of a ConfigMap in another.
func checksum(of, in string) string {
	return fmt.Sprintf(`
function: keeps-%[2]s
for: {apiVersion: v1, kind: ConfigMap, selector: app}
patch: {data: {%[2]s: "${sha256(object.data.%[1]s)}"}}`, of, in)
}

func TestALoopIsSlowedWhateverItWrites(t *testing.T) {
	makeSettings := func(g *rig) { g.create(settings, `"app": "a"`, `"data": {"left": "", "right": ""}`) }
	for name, start := range map[string]func(*rig){
		"a patch that notes the generation": func(g *rig) {
			g.deploy(load(g.t, `
function: note
for: {apiVersion: apps/v1, kind: Deployment}
patch: {spec: {minReadySeconds: "${object.metadata.generation}"}}`, nil))
			g.create(functions.Deployments.Ref("default", "web"), "", `"spec": {}`)
		},
		"two functions that each keep a checksum of the other's key": func(g *rig) {
			g.deploy(load(g.t, checksum("left", "right"), nil))
			g.deploy(load(g.t, checksum("right", "left"), nil))
			makeSettings(g)
		},
		"a delete against a tool that makes the object again": func(g *rig) {
			g.deploy(load(g.t, `
function: janitor
maxRemovals: unlimited
for: {apiVersion: v1, kind: ConfigMap, selector: app}
delete: {at: 2025-01-01}`, nil))
			g.afterWrite = func(write) { makeSettings(g) }
			makeSettings(g)
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := newRig(t)
			start(g)
			g.run(30 * time.Second)
			if writes := len(g.writes) / len(g.deployed); writes > 15 || !slices.Contains(g.warnings, policy.ContestedReason) {
				t.Errorf("%d writes by each function in 30 s, with the Warnings %v", writes, g.warnings)
			}
			g.writes = nil
			g.run(time.Hour)
			if writes := len(g.writes) / len(g.deployed); writes == 0 || writes > 40 {
				t.Errorf("%d writes by each function in the next hour", writes)
			}
		})
	}
}

func TestAnInputThatChangesOftenIsNoLoop(t *testing.T) {
	for _, period := range []time.Duration{100 * time.Millisecond, 700 * time.Millisecond, 3 * time.Second} {
		g := newRig(t)
		g.deploy(load(t, `
function: mirror
for: {apiVersion: v1, kind: ConfigMap, selector: app}
patch: {data: {copy: "${object.data.original}"}}`, nil))
		g.create(settings, `"app": "a"`, `"data": {"original": ""}`)
		for i := range 100 {
			g.mustSend(functions.VerbPatch, settings, fmt.Sprintf(`{"data": {"original": "%d"}}`, i))
			g.run(period)
		}
		g.run(2 * time.Second)
		if last := string(g.writes[len(g.writes)-1].Body); len(g.warnings) > 0 || last != `{"data":{"copy":"99"}}` {
			t.Errorf("with a change every %s, the last write is %s, and the Warnings are %v", period, last, g.warnings)
		}
	}
}
