package dispatch_test

import (
	"context"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
)

const week = 7 * 24 * time.Hour

var configMaps = []functions.Query{{Kind: functions.ConfigMaps, Namespace: "default"}}

func TestWhichWaitsGetAWake(t *testing.T) {
	ignoreSubject := func(g *rig, wait *functions.Wait) {
		g.function.Chores[0].Decide = func(context.Context, functions.View, functions.Ref) (functions.Plan, error) {
			return functions.Plan{Wait: wait}, nil
		}
	}
	for name, c := range map[string]struct {
		absent bool
		in     time.Duration
		adjust func(*rig, *functions.Wait)
		wakes  int
	}{
		"a deadline before the next sweep":       {in: 9 * time.Minute, wakes: 1},
		"one that a late sweep would miss":       {in: 10*time.Minute + 30*time.Second, wakes: 1},
		"one within a longer period":             {in: 50 * time.Minute, adjust: func(g *rig, _ *functions.Wait) { g.function.SweepPeriod = time.Hour }, wakes: 1},
		"one beyond a shorter period":            {in: 4 * time.Minute, adjust: func(g *rig, _ *functions.Wait) { g.function.SweepPeriod = 2 * time.Minute }},
		"a distant deadline":                     {in: 12 * time.Minute},
		"one whose object was not read":          {in: week, adjust: ignoreSubject},
		"one whose object does not exist":        {in: week, absent: true, adjust: ignoreSubject, wakes: 1},
		"one outside the sweep's selector":       {in: week, adjust: func(g *rig, _ *functions.Wait) { g.function.Chores[0].Selector = "swept" }, wakes: 1},
		"one with a watch":                       {in: week, adjust: func(_ *rig, w *functions.Wait) { w.Watch = configMaps }, wakes: 1},
		"one where no pings come":                {in: week, adjust: func(g *rig, _ *functions.Wait) { g.Schedule.NoPings = true }, wakes: 1},
		"one after the end of the run":           {in: time.Minute, adjust: func(g *rig, _ *functions.Wait) { g.Schedule.End = g.clock().Add(time.Second) }},
		"a near deadline that may be late":       {in: time.Second, adjust: func(_ *rig, w *functions.Wait) { w.MayBeLate = true }},
		"one that may be late, and has a watch":  {in: time.Second, adjust: func(_ *rig, w *functions.Wait) { w.MayBeLate, w.Watch = true, configMaps }, wakes: 1},
		"a wait with neither watch nor deadline": {adjust: func(_ *rig, w *functions.Wait) { w.Until = time.Time{} }},
	} {
		t.Run(name, func(t *testing.T) {
			wait, objects := &functions.Wait{}, 1
			if c.absent {
				objects = 0
			}
			g := newRig(t, objects, func(context.Context, functions.View, *corev1.ConfigMap) functions.Plan {
				return functions.Plan{Wait: wait}
			})
			if wait.Until = g.clock().Add(c.in); c.adjust != nil {
				c.adjust(g, wait)
			}
			if g.must(nil, g.deliver()); len(g.wakes) != c.wakes {
				t.Errorf("%d wakes, want %d", len(g.wakes), c.wakes)
			}
		})
	}
}

func TestTheLastSweepBeforeADistantDeadlineStartsItsWake(t *testing.T) {
	// The deadline falls just after a ping is due, and that ping comes 40 s late.
	var deadline, acted time.Time
	g := newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		if view.Now().Before(deadline) {
			return functions.Plan{Wait: &functions.Wait{Until: deadline}}
		}
		if c.Data == nil {
			acted = view.Now()
		}
		return stamp(ctx, view, c)
	})
	g.Sleeper, deadline = &script{rig: g}, g.clock().Add(week+5*time.Second)
	wakes := 0
	for ping := g.clock(); acted.IsZero(); ping = ping.Add(g.function.SweepPeriod) {
		if g.pass(ping.Sub(g.clock())); deadline.Sub(ping) < time.Minute {
			g.pass(40 * time.Second)
		}
		g.must(nil, g.Handle(t.Context(), events.Ping("test")))
		wakes += g.drain()
	}
	if most := int((g.function.SweepPeriod + time.Minute) / engine.WakeBudget); wakes > most || !acted.Equal(deadline) {
		t.Errorf("%d wakes, and it acted %s late", wakes, acted.Sub(deadline))
	}
}

func TestASimulatedClockSetsNoRealTimeout(t *testing.T) {
	check := func(ctx context.Context) {
		if deadline, set := ctx.Deadline(); set {
			t.Errorf("a context ends at %s", deadline)
		}
	}
	effect := untried(functions.Effect("Topic", "t", "", func(ctx context.Context) error { check(ctx); return nil }))
	g := newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		check(ctx)
		return effect(ctx, view, c)
	})
	g.must(nil, g.deliver())
	g.must(nil, g.Handle(t.Context(), events.Ping("test")))
	g.drain()
	g.want(activity.Changed, "t t")
}
