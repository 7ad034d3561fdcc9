package dispatch_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/watch"
)

const week = 7 * 24 * time.Hour

var configMaps = []functions.Query{{Kind: functions.ConfigMaps, Namespace: "default"}}

func watching(matters func(functions.Hint) bool) decision {
	return func(context.Context, functions.View, *corev1.ConfigMap) functions.Plan {
		return functions.Plan{Wait: &functions.Wait{Watch: configMaps, Matters: matters}}
	}
}

func TestWhichWaitsKeepTheQueueBusy(t *testing.T) {
	ignoreSubject := func(g *rig, wait *functions.Wait) {
		g.function.Chores[0].Decide = func(context.Context, functions.View, functions.Ref) (functions.Plan, error) {
			return functions.Plan{Wait: wait}, nil
		}
	}
	for name, c := range map[string]struct {
		absent bool
		in     time.Duration
		adjust func(*rig, *functions.Wait)
		busy   bool
	}{
		"a deadline before the next sweep":       {in: 9 * time.Minute, busy: true},
		"one that a late sweep would miss":       {in: 10*time.Minute + 30*time.Second, busy: true},
		"one within a longer period":             {in: 50 * time.Minute, adjust: func(g *rig, _ *functions.Wait) { g.Limits = dispatch.Periodic(time.Hour) }, busy: true},
		"one beyond a shorter period":            {in: 4 * time.Minute, adjust: func(g *rig, _ *functions.Wait) { g.Limits = dispatch.Periodic(2 * time.Minute) }},
		"a distant deadline":                     {in: 12 * time.Minute},
		"one whose object was not read":          {in: week, adjust: ignoreSubject},
		"one whose object does not exist":        {in: week, absent: true, adjust: ignoreSubject, busy: true},
		"one outside the sweep's selector":       {in: week, adjust: func(g *rig, _ *functions.Wait) { g.function.Chores[0].Selector = "swept" }, busy: true},
		"one with a watch":                       {in: week, adjust: func(_ *rig, w *functions.Wait) { w.Watch = configMaps }, busy: true},
		"one where no pings come":                {in: week, adjust: func(g *rig, _ *functions.Wait) { g.Horizon = dispatch.Unbounded }, busy: true},
		"one after the end of the run":           {in: time.Minute, adjust: func(g *rig, _ *functions.Wait) { g.End = g.clock().Add(time.Second) }},
		"a near deadline that may be late":       {in: time.Second, adjust: func(_ *rig, w *functions.Wait) { w.MayBeLate = true }},
		"one that may be late, and has a watch":  {in: time.Second, adjust: func(_ *rig, w *functions.Wait) { w.MayBeLate, w.Watch = true, configMaps }, busy: true},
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
			wait.Until = g.clock().Add(c.in)
			if c.adjust != nil {
				c.adjust(g, wait)
			}
			g.restart()
			g.deliver()
			if g.Busy() != c.busy {
				t.Errorf("these wait: %v", g.Parked())
			}
		})
	}
}

func TestTheLastSweepBeforeADistantDeadlineSetsItsTimer(t *testing.T) {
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
	deadline = g.clock().Add(week + 5*time.Second)
	waits := 0
	for ping := g.clock(); acted.IsZero(); ping = ping.Add(g.function.SweepPeriod) {
		g.pass(ping.Sub(g.clock()))
		if deadline.Sub(ping) < time.Minute {
			g.pass(40 * time.Second)
		}
		g.ping()
		waits += g.drain()
	}
	if most := int((g.function.SweepPeriod + time.Minute) / dispatch.Recheck); waits > most || !acted.Equal(deadline) {
		t.Errorf("it waited %d times, and acted %s late", waits, acted.Sub(deadline))
	}
}

func TestOnlyAChangeThatMattersEndsAWaitAndItsWatchStaysOpen(t *testing.T) {
	g := newRig(t, 1, watching(func(change functions.Hint) bool { return change.Ref == secondKey }))
	g.deliver()
	opened := g.listeners[0]
	for _, changed := range []functions.Ref{firstKey, secondKey} {
		opened.Changed(watch.Change{Hint: functions.Hint{Ref: changed}})
		g.work()
	}
	g.wantPasses(2)
	opened.Synced()
	g.work()
	g.wantPasses(3)
	if !slices.Equal(g.listeners, []*watch.Listener{opened}) {
		t.Errorf("the watches are %v", g.listeners)
	}
	g.Abandon()
	if g.Busy() || len(g.listeners) > 0 {
		t.Errorf("it left %v, and %d watches", g.Parked(), len(g.listeners))
	}
}

func TestAChangeDuringAPassIsJudgedByItsNewWait(t *testing.T) {
	var g *rig
	g = newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		later := g.decisions > 1
		if g.decisions == 2 {
			g.listeners[0].Changed(watch.Change{})
		}
		return watching(func(functions.Hint) bool { return later })(ctx, view, c)
	})
	g.deliver()
	g.deliver()
	g.wantPasses(3)
}

func TestAPanicInMattersIsReportedAndBringsAPass(t *testing.T) {
	g := newRig(t, 1, watching(func(functions.Hint) bool { panic("a bad filter") }))
	g.deliver()
	g.listeners[0].Changed(watch.Change{})
	g.work()
	g.wantPasses(2)
	if troubles := g.ofType(activity.Trouble); len(troubles) != 1 || !strings.Contains(troubles[0].Err.Error(), "a bad filter") {
		t.Errorf("the troubles are %v", troubles)
	}
}

func TestATransientErrorIsRetriedForAboutASweepPeriod(t *testing.T) {
	g := newRig(t, 1, stamp)
	g.onWrite = func(kube.Request) error { return kube.ErrUnreachable }
	start := g.clock()
	g.deliver()
	retries := g.drain()
	if lasted := g.clock().Sub(start); retries > 30 || lasted < g.function.SweepPeriod || lasted > g.function.SweepPeriod+time.Minute {
		t.Errorf("%d retries in %s", retries, lasted)
	}
}

func TestARunStopsWaitingAndRetryingAtItsLimits(t *testing.T) {
	g := newRig(t, 1, watching(nil))
	g.End = g.clock().Add(3 * time.Second)
	g.restart()
	g.deliver()
	g.drain()
	if !g.clock().Equal(g.End) {
		t.Errorf("it ended %s late", g.clock().Sub(g.End))
	}

	g = newRig(t, 1, stamp)
	g.Retries, g.onWrite = 4, func(kube.Request) error { return kube.ErrUnreachable }
	g.restart()
	g.deliver()
	if retries := g.drain(); retries != 4 {
		t.Errorf("%d retries", retries)
	}
}
