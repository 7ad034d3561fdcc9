package dispatch_test

import (
	"context"
	"errors"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

var secondKey = functions.ConfigMaps.Ref("default", "c0001")

func (g *rig) serveInWakes() { g.Served, g.function.Chores[0].InWake = true, true }

// duringFirstWrite delivers an event for a key while the first write is in flight.
func (g *rig) duringFirstWrite(key functions.Ref, answer error) {
	g.onWrite = func(kube.Request) error {
		g.onWrite = func(kube.Request) error { return nil }
		return errors.Join(g.Handle(g.t.Context(), events.FromHint("test", functions.Hint{Ref: key, Action: functions.Added})), answer)
	}
}

func (g *rig) wakeFirstKey() {
	g.t.Helper()
	g.must(nil, g.Wake(g.t.Context(), engine.Wake{Keys: []events.Key{events.KeyOf(firstKey)}}))
}

func TestOnlyAServedChoreThatAsksIsHandedToAWake(t *testing.T) {
	for _, c := range []struct {
		served, inWake bool
		wakes          int
	}{{true, true, 1}, {true, false, 0}, {false, true, 0}} {
		g := newRig(t, 1, stamp)
		g.Served, g.function.Chores[0].InWake = c.served, c.inWake
		g.must(nil, g.deliver())
		if answeredAtOnce := len(g.gets) == 0; answeredAtOnce != (c.wakes == 1) || g.drain() != c.wakes {
			t.Errorf("%+v: the reads were %q", c, g.gets)
		}
		g.want(activity.Changed, "c0000")
	}
}

func TestAFollowUpKeyGetsAWakeOfItsOwn(t *testing.T) {
	g := newRig(t, 2, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		if c.Name == firstKey.Name {
			return functions.Plan{Then: []functions.Ref{secondKey}}
		}
		return stamp(ctx, view, c)
	})
	g.serveInWakes()
	g.wakeFirstKey()
	g.want(activity.Changed, "")
	g.drain()
	g.want(activity.Changed, "c0001")
}

func TestAKeyInProgressGetsNoSecondWake(t *testing.T) {
	g := newRig(t, 1, untried(create("x")))
	g.serveInWakes()
	g.duringFirstWrite(firstKey, nil)
	if g.wakeFirstKey(); len(g.wakes) > 0 {
		t.Errorf("it posted %v", g.wakes)
	}
}

func TestABusyProcessWorksBeforeItAnswers(t *testing.T) {
	g := newRig(t, 2, stamp)
	g.serveInWakes()
	g.function.Parallelism = 1
	g.duringFirstWrite(secondKey, nil)
	if g.wakeFirstKey(); len(g.wakes) > 0 {
		t.Errorf("it posted %v", g.wakes)
	}
	g.want(activity.Changed, "c0000 c0001")
}

func TestAnEventDuringAPass(t *testing.T) {
	createX := func(ctx context.Context, view functions.View, _ *corev1.ConfigMap) functions.Plan {
		if x, _ := view.Get(ctx, create("x").Target); x != nil {
			return functions.Plan{}
		}
		return functions.Do(create("x"))
	}
	for name, c := range map[string]struct {
		inWake  bool
		decide  decision
		answer  error
		passes  int
		changed string
	}{
		"is answered by a later decision that reads live": {true, createX, nil, 1, "x"},
		"is not answered from the pass's own write":       {true, stamp, nil, 2, "c0000"},
		"has a refused change tried again":                {true, createX, apierrors.NewBadRequest("no"), 2, "x"},
		"gets a new pass unless the chore allows less":    {false, createX, nil, 2, "x"},
	} {
		t.Run(name, func(t *testing.T) {
			g := newRig(t, 1, c.decide)
			g.function.Chores[0].InWake = c.inWake
			g.duringFirstWrite(firstKey, c.answer)
			g.must(nil, g.deliver())
			g.want(activity.Changed, c.changed)
			g.wantPasses(c.passes)
		})
	}
}

func TestAnEventDuringTheLastDecisionGetsAnotherPass(t *testing.T) {
	var g *rig
	g = newRig(t, 1, func(context.Context, functions.View, *corev1.ConfigMap) functions.Plan {
		if g.decisions == 1 {
			g.must(nil, g.deliver())
		}
		return functions.Plan{}
	})
	g.function.Chores[0].InWake = true
	g.must(nil, g.deliver())
	g.wantPasses(2)
}

func (g *rig) wantPasses(want int) {
	g.t.Helper()
	passes := 0
	for _, r := range g.records {
		if r.Type == activity.Visited {
			passes++
		}
	}
	if passes != want {
		g.t.Errorf("there were %d passes, want %d", passes, want)
	}
}
