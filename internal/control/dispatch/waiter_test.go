package dispatch_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// script is a Sleeper on the rig's clock. Each sleep first runs the next of its steps, if one is left.
type script struct {
	*rig
	steps   []func(events chan<- engine.Signal)
	events  chan<- engine.Signal
	watches int
}

func (*script) Version(context.Context, functions.Query) (string, error) { return "1", nil }

func (s *script) Watch(_ context.Context, _ functions.Query, _ string, events chan<- engine.Signal) {
	s.events, s.watches = events, s.watches+1
}

func (s *script) Sleep(_ context.Context, until time.Time, requeued <-chan struct{}, events <-chan engine.Signal) engine.Signal {
	if len(s.steps) > 0 {
		step := s.steps[0]
		s.steps = s.steps[1:]
		step(s.events)
	}
	select {
	case <-requeued:
		return engine.Signal{Type: engine.Requeued}
	case signal := <-events:
		return signal
	default:
		s.pass(until.Sub(s.clock()))
		return engine.Signal{Type: engine.TimeUp}
	}
}

// runOneWake runs a wake for the first object, with one step in its first sleep.
func (g *rig) runOneWake(step func(chan<- engine.Signal)) *script {
	s := &script{rig: g, steps: []func(chan<- engine.Signal){step}}
	g.Sleeper = s
	g.must(nil, g.Wake(g.t.Context(), engine.Wake{Keys: []events.Key{events.KeyOf(functions.ConfigMaps.Ref("default", "c0000"))}}))
	return s
}

func watching(matters func(functions.Hint) bool) decision {
	return func(context.Context, functions.View, *corev1.ConfigMap) functions.Plan {
		return functions.Plan{Wait: &functions.Wait{Watch: configMaps, Matters: matters}}
	}
}

func TestAPanicInMattersIsReportedAndFreesItsKey(t *testing.T) {
	g := newRig(t, 1, watching(func(functions.Hint) bool { panic("a bad filter") }))
	g.runOneWake(func(events chan<- engine.Signal) { events <- engine.Signal{Type: engine.ObjectChanged} })
	if !slices.ContainsFunc(g.records, func(r activity.Record) bool {
		return r.Type == activity.Trouble && strings.Contains(r.Err.Error(), "a bad filter")
	}) {
		t.Error("the panic was not reported")
	}
	g.decisions = 0
	if g.must(nil, g.deliver()); g.decisions != 1 {
		t.Errorf("the next event got %d decisions", g.decisions)
	}
}

func TestAWatchThatEndsBehindAChangeIsOpenedAgain(t *testing.T) {
	s := newRig(t, 1, watching(nil)).runOneWake(func(events chan<- engine.Signal) {
		events <- engine.Signal{Type: engine.ObjectChanged}
		events <- engine.Signal{Type: engine.WatchEnded}
	})
	if s.watches != 2 {
		t.Errorf("%d watches", s.watches)
	}
}

func TestASweepReachesAKeyThatAWakeHasLocked(t *testing.T) {
	g := newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		if view.Sweeping() {
			return stamp(ctx, view, c)
		}
		return watching(nil)(ctx, view, c)
	})
	g.runOneWake(func(chan<- engine.Signal) { g.must(nil, g.Handle(t.Context(), events.Ping("test"))) })
	g.want(activity.Changed, "c0000")
}

func TestASweepKeepsTheChildrenOfAKeyThatAWakeHasLocked(t *testing.T) {
	g := newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		if view.Sweeping() {
			return functions.Keep(functions.Want(functions.Secrets, &corev1.Secret{ObjectMeta: c.ObjectMeta}, ""))
		}
		return watching(nil)(ctx, view, c)
	})
	g.runOneWake(func(chan<- engine.Signal) { g.must(nil, g.Handle(t.Context(), events.Ping("test"))) })
	g.want(activity.Changed, "c0000")
}

func TestASweepInBackoffKeepsTheRequestForAnother(t *testing.T) {
	for after, want := range map[string]string{"default/c0000": "1, 1 changed 2, 1 changed", "": "2, 2 changed"} {
		g := newRig(t, 2, stamp)
		g.Sleeper = &script{rig: g, steps: []func(chan<- engine.Signal){
			func(chan<- engine.Signal) { g.must(nil, g.Handle(t.Context(), events.Ping("test"))) },
		}}
		g.must(nil, g.Wake(t.Context(), engine.Wake{Sweep: &engine.Sweep{After: after}, NotBefore: g.clock().Add(time.Second)}))
		g.drain()
		g.want(activity.Swept, want)
	}
}

func TestARunStopsWaitingAndRetryingWhereItsScheduleSays(t *testing.T) {
	g := newRig(t, 1, watching(nil))
	g.Schedule.End = g.clock().Add(3 * time.Second)
	if g.runOneWake(func(chan<- engine.Signal) {}); len(g.wakes) > 0 || !g.clock().Equal(g.Schedule.End) {
		t.Errorf("it ended %s late, and posted %v", g.clock().Sub(g.Schedule.End), g.wakes)
	}

	g = newRig(t, 1, stamp)
	g.Schedule.MaxRetries, g.onWrite = 4, func(kube.Request) error { return kube.ErrUnreachable }
	if err, wakes := g.deliver(), g.drain(); !errors.Is(err, kube.ErrUnreachable) || wakes != 4 {
		t.Errorf("%d wakes after %v", wakes, err)
	}
}
