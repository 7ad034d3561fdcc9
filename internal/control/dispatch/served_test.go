package dispatch_test

import (
	"context"
	"fmt"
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

func (g *rig) announce(ref functions.Ref, action functions.Action) {
	g.must(nil, g.Handle(g.t.Context(), events.FromHint("test", functions.Hint{Ref: ref, Action: action})))
}

func (g *rig) announceFirst(count int, interval time.Duration) {
	for i := range count {
		g.announce(functions.ConfigMaps.Ref("default", fmt.Sprintf("c%04d", i)), functions.Added)
		g.pass(interval)
	}
}

func TestABurstTurnsIntoSweepsUntilOneFindsLittle(t *testing.T) {
	g := newServedRig(t, 100, stamp)
	g.announceFirst(10, 30*time.Millisecond)
	g.drain()
	g.wantCauses("burst", "burst")
	g.want(activity.Swept, "100 100, 90 changed")
}

func TestAServedSweepAnnouncesItsFirstChanges(t *testing.T) {
	announced := func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		plan := stamp(ctx, view, c)
		plan.Changes[0].Reason = "Stamped"
		return plan
	}
	for served, want := range map[bool]int{true: 10, false: 0} {
		g := newRig(t, 30, announced)
		g.Served, g.function.Parallelism = served, 1
		g.ping()
		g.drain()
		left, err := g.List(t.Context(), functions.Query{Kind: functions.Events}, "")
		if g.must(nil, err); len(left.Items) != want {
			t.Errorf("served %t: %d Events for 30 changes, want %d", served, len(left.Items), want)
		}
	}
}

func TestWhatIsNoBurst(t *testing.T) {
	for name, c := range map[string]struct {
		decide   decision
		count    int
		interval time.Duration
		served   bool
	}{
		"nine changes":               {stamp, 9, 0, true},
		"slow changes":               {stamp, 30, 300 * time.Millisecond, true},
		"events that change nothing": {leaveAlone, 30, 0, true},
		"a replay":                   {stamp, 30, 0, false},
	} {
		g := newRig(t, 30, c.decide)
		g.Served = c.served
		if g.announceFirst(c.count, c.interval); len(g.wakes) > 0 {
			t.Errorf("%s: it posted %+v", name, g.wakes)
		}
	}
}

func TestSweepsFollowANewNamespaceUntilItsRollIsOver(t *testing.T) {
	g := newServedRig(t, 1, leaveAlone)
	start := g.clock()
	g.announce(functions.Namespaces.Ref("", "new"), functions.Added)
	g.restart() // The wake must carry all that is needed.
	g.drain()
	var got []float64
	for _, summary := range g.sweeps() {
		got = append(got, summary.Started.Sub(start).Seconds())
	}
	if want := []float64{10, 20, 30}; !slices.Equal(got, want) {
		t.Errorf("sweeps started at %v s, want %v", got, want)
	}
	g.wantCauses("namespace", "namespace", "namespace")
}

func TestANamespaceCostsNoSweepUnlessTheSourceRolls(t *testing.T) {
	g := newServedRig(t, 1, leaveAlone)
	g.announce(functions.Namespaces.Ref("", "labelled"), functions.Updated)
	g.function.Watches[0].Namespaces = []string{"default"}
	if g.announce(functions.Namespaces.Ref("", "new"), functions.Added); len(g.wakes) > 0 {
		t.Errorf("it posted %+v", g.wakes)
	}
}

func TestAForgedRollDoesNotRepeatSweeps(t *testing.T) {
	g := newServedRig(t, 1, leaveAlone)
	g.wakes = []engine.Wake{{Sweep: &engine.Sweep{RollEnds: g.clock().Add(week)}}}
	if wakes := g.drain(); wakes != 1 {
		t.Errorf("%d wakes", wakes)
	}
}

func TestAStartSweepsOnlyIfAProcessLeftWorkOpen(t *testing.T) {
	g := newServedRig(t, 1, stamp)
	start := func(process string) {
		g.must(nil, g.Resume(t.Context(), process))
		g.drain()
	}
	start("first")
	g.must(nil, g.MarkBusy(t.Context(), "first"))
	g.must(nil, g.MarkIdle(t.Context(), "first"))
	start("second")
	g.wantCauses()

	g.must(nil, g.MarkBusy(t.Context(), "second"))
	g.must(nil, g.MarkBusy(t.Context(), "beside-it"))
	g.must(nil, g.MarkIdle(t.Context(), "beside-it"))
	start("third")
	g.wantCauses("restart")
	start("fourth") // The third died too.
	g.wantCauses("restart", "restart")

	g.must(nil, g.MarkIdle(t.Context(), "fourth"))
	start("fifth")
	g.wantCauses("restart", "restart")

	g.must(nil, g.HandOver(t.Context(), "a standalone one"))
	start("sixth")
	if g.wantCauses("restart", "restart", "restart"); g.state().HandedOver != "" {
		t.Errorf("the state is %+v", g.state())
	}
}

func TestOnlyAnAnnouncedProbeIsConfirmedAndNoneIsWork(t *testing.T) {
	g := newServedRig(t, 1, stamp)
	g.onWrite = func(kube.Request) error { t.Error("a probe changed an object"); return nil }
	send := func(id string) {
		probe := events.Ping("test")
		probe.SetExtension(engine.ProbeExtension, id)
		g.must(nil, g.Handle(t.Context(), probe))
	}
	g.must(nil, g.function.Store(g.stored).AnnounceProbe(t.Context(), "ours"))
	if send("a stranger's"); g.state().ProbeSeen != "" {
		t.Errorf("it confirmed %q", g.state().ProbeSeen)
	}
	if send("ours"); g.state().ProbeSeen != "ours" {
		t.Errorf("the state is %+v", g.state())
	}
	g.must(nil, g.function.Store(g.stored).ForgetProbe(t.Context()))
	if send("ours"); g.state() != (state.State{}) || len(g.wakes) > 0 {
		t.Errorf("it left %+v and %d wakes", g.state(), len(g.wakes))
	}
}
