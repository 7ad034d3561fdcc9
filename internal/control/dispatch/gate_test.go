package dispatch_test

import (
	"context"
	"encoding/json"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

func newServedRig(t *testing.T, objects int, decide decision) *rig {
	t.Helper()
	g := newRig(t, objects, decide)
	g.Served = true
	g.restart()
	return g
}

func (g *rig) ping() { g.must(nil, g.Handle(g.t.Context(), events.Ping("test"))) }

func (g *rig) sweeps() (summaries []state.Summary) {
	for _, r := range g.records {
		if r.Type == activity.Swept {
			summaries = append(summaries, *r.Summary)
		}
	}
	return summaries
}

func (g *rig) wantCauses(want ...string) {
	g.t.Helper()
	var got []string
	for _, summary := range g.sweeps() {
		got = append(got, summary.Cause)
	}
	if !slices.Equal(got, want) {
		g.t.Errorf("got sweeps with the causes %q, want %q", got, want)
	}
}

func (g *rig) state() state.State {
	g.t.Helper()
	state, err := g.function.Store(g.stored).Read(g.t.Context())
	g.must(nil, err)
	return state
}

func leaveAlone(context.Context, functions.View, *corev1.ConfigMap) functions.Plan {
	return functions.Plan{}
}

func TestAFloodOfPingsGetsThreeSweepsAndThenOneEveryTenSeconds(t *testing.T) {
	for name, prepare := range map[string]func(*rig){
		"one replica":                 func(*rig) {},
		"a new replica for each ping": (*rig).restart,
		"no stored summary":           func(g *rig) { g.NoSummary = true },
	} {
		g := newServedRig(t, 3, leaveAlone)
		start := g.clock()
		for range 350 {
			prepare(g)
			g.ping()
			g.pass(100 * time.Millisecond)
		}
		var got []float64
		for _, summary := range g.sweeps() {
			got = append(got, summary.Started.Sub(start).Seconds())
		}
		if want := []float64{0, 0, 0, 10, 20, 30}; !slices.Equal(got, want) {
			t.Errorf("%s: sweeps started at %v s, want %v", name, got, want)
		}
	}
}

func TestAFloodKeepsLongSweepsRunningForAFifthOfTheTime(t *testing.T) {
	const length = 20 * time.Second
	var g *rig
	g = newServedRig(t, 1, func(context.Context, functions.View, *corev1.ConfigMap) functions.Plan {
		g.pass(length)
		return functions.Plan{}
	})
	start := g.clock()
	for g.clock().Sub(start) < time.Hour {
		g.ping()
		g.pass(time.Second)
	}
	if share := float64(g.decisions) * length.Seconds() / time.Hour.Seconds(); share < 0.15 || share > 0.28 {
		t.Errorf("%d sweeps took %.2f of the time", g.decisions, share)
	}
}

func TestAPingInARestIsPutOffAndNotLost(t *testing.T) {
	g := newServedRig(t, 1, leaveAlone)
	for range 4 {
		g.ping()
	}
	g.wantCauses("ping", "ping", "ping")
	g.drain()
	g.wantCauses("ping", "ping", "ping", "ping")
}

func TestASummaryFromTheFutureStopsNoSweep(t *testing.T) {
	g := newServedRig(t, 1, leaveAlone)
	g.pass(week)
	for range 3 {
		g.ping()
	}
	g.pass(-week)
	g.ping()
	g.wantCauses("ping", "ping", "ping", "ping")
}

func TestAForgedWakeCannotSkipObjectsOrSupplyCounts(t *testing.T) {
	healthy := state.Summary{Cause: "ping", Counts: state.Counts{Objects: 12345}, Problems: []string{"forged"}}
	for name, forged := range map[string]engine.Sweep{
		"past the last list":   {List: 99, Summary: healthy},
		"past the last object": {After: "zzz", Summary: healthy},
		"a page of its own":    {Continue: "zzz", Summary: healthy},
	} {
		g := newServedRig(t, 3, stamp)
		g.onWrite = refusing("c0001")
		g.wakes = []engine.Wake{{Sweep: &forged}}
		g.drain()
		var stored state.Summary
		g.must(nil, json.Unmarshal([]byte(g.state().LastSweep), &stored))
		if stored.Objects != 3 || stored.Changed != 2 || stored.Failed != 1 || slices.Contains(stored.Problems, "forged") {
			t.Errorf("%s: the summary is %+v", name, stored)
		}
	}
}

func TestAnotherReplicaContinuesASweepFromTheStoredProgress(t *testing.T) {
	g := newServedRig(t, 300, stamp)
	g.onWrite = func(kube.Request) error { g.pass(20 * time.Millisecond); return nil }
	if g.ping(); g.state().OpenSweep == "" || len(g.wakes) != 1 {
		t.Fatalf("the sweep did not outlast the ping: %+v", g.state())
	}
	g.restart()
	g.drain()
	if g.want(activity.Swept, "300, 300 changed"); g.state().OpenSweep != "" {
		t.Errorf("the progress is still stored: %s", g.state().OpenSweep)
	}
}

// A sweep lies open when its process dies. That time must not put off the sweep that repairs the loss.
func TestASweepOwesNoRestForTheTimeThatItLayOpen(t *testing.T) {
	var g *rig
	g = newServedRig(t, 300, func(context.Context, functions.View, *corev1.ConfigMap) functions.Plan {
		g.pass(5 * time.Millisecond)
		return functions.Plan{}
	})
	for range 3 { // These use up the credit.
		g.ping()
		g.drain()
	}
	g.pass(10 * time.Second)
	if g.ping(); g.state().OpenSweep == "" {
		t.Fatalf("the sweep did not outlast the ping: %+v", g.state())
	}
	g.wakes = nil
	g.restart()
	g.pass(15 * time.Second)
	g.ping()
	g.drain()

	sweeps := g.sweeps()
	interrupted, next := sweeps[3], sweeps[4]
	if owed := interrupted.RestOwedUntil.Sub(sweeps[2].RestOwedUntil); owed != 10*time.Second {
		t.Errorf("a sweep that worked for 1.5 s owes %s, want the shortest rest", owed)
	}
	if rest := next.Started.Sub(interrupted.Finished); rest > 10*time.Second {
		t.Errorf("the next sweep was put off for %s", rest)
	}
}
