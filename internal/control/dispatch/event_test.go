package dispatch_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/clock"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/watch"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

func (g *rig) announceWithVersion(key functions.Ref) {
	stored, err := g.stored.Get(g.t.Context(), key)
	g.must(nil, err)
	g.Notify(g.t.Context(), watch.Change{Hint: functions.Hint{Ref: key, Action: functions.Updated}, Version: kube.MetaOf(stored).ResourceVersion})
}

func TestTheEventOfItsOwnWriteIsNoWorkAndAnyOtherIs(t *testing.T) {
	for name, announce := range map[string]func(*rig, functions.Ref){"with a version": (*rig).announceWithVersion, "with none": (*rig).announce} {
		t.Run(name, func(t *testing.T) {
			g := newRig(t, 1, stamp)
			g.deliver()
			announce(g, firstKey)
			g.work()
			g.wantPasses(1)

			// The echo of the next write is lost, so it is still expected when a real change comes.
			for range 2 {
				g.patch(firstKey, `{"data":null}`)
				announce(g, firstKey)
				g.work()
			}
			g.want(activity.Changed, "c0000 c0000 c0000")
		})
	}
}

func TestAnEchoThatASourceAndAWatchBothSendIsNoWork(t *testing.T) {
	g := newRig(t, 1, stamp)
	g.deliver()
	g.deliver()
	g.announceWithVersion(firstKey)
	g.work()
	g.wantPasses(1)
}

func TestAnEchoThatComesBeforeItsAnswerIsNoWork(t *testing.T) {
	var g *rig
	g = newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		if c.Data != nil && g.decisions == 2 {
			g.announceWithVersion(firstKey)
		}
		return stamp(ctx, view, c)
	})
	g.deliver()
	g.wantPasses(1)
}

func TestEventsDuringAPassBringOneMore(t *testing.T) {
	var g *rig
	g = newRig(t, 1, func(context.Context, functions.View, *corev1.ConfigMap) functions.Plan {
		if g.decisions == 1 {
			g.deliver()
			g.deliver()
			g.wantPasses(0)
		}
		return functions.Plan{}
	})
	g.deliver()
	g.wantPasses(2)
}

func TestMoreEventsThanTheQueueHoldsAreLeftToASweep(t *testing.T) {
	const objects = 1100
	g := newRig(t, objects, stamp)
	for i := range objects {
		g.announce(functions.ConfigMaps.Ref("default", fmt.Sprintf("c%04d", i)))
	}
	g.drain()
	if changed, swept := g.ofType(activity.Changed), g.ofType(activity.Swept); len(changed) != objects || swept[0].Summary.Cause != dispatch.CauseBacklog {
		t.Errorf("%d changes, and the sweeps %v", len(changed), swept)
	}
}

func TestARouteThatCannotReadIsTriedAgain(t *testing.T) {
	g := newRig(t, 1, stamp)
	g.function.Routed[0].Route = func(ctx context.Context, view functions.View, _ functions.Hint) ([]functions.Ref, error) {
		_, err := view.Get(ctx, functions.ConfigMaps.Ref("default", "shared"))
		return []functions.Ref{firstKey}, err
	}
	g.Cluster = failingOnce{g.Cluster, &atomic.Bool{}}
	g.restart()
	g.deliver()
	g.want(activity.Changed, "")
	g.drain()
	g.want(activity.Changed, "c0000")
}

func TestAFunctionThatHangsHoldsUpNoOther(t *testing.T) {
	hangs := func(ctx context.Context, _ functions.View, _ *corev1.ConfigMap) functions.Plan {
		<-ctx.Done()
		return functions.Plan{}
	}
	dispatcher, sound := dispatch.New(clock.Real{}, &watch.Hub{}), newRig(t, 50, stamp)
	for _, g := range []*rig{newRig(t, 50, hangs), newRig(t, 50, hangs), sound} {
		g.addTo(dispatcher)
	}
	defer dispatcher.Start(t.Context())()
	for _, q := range dispatcher.Queues() {
		q.Sweep(t.Context(), dispatch.CausePing)
	}
	testbed.Eventually(t, func() error {
		if swept := sound.all(activity.Swept); swept != "50, 50 changed" {
			return fmt.Errorf("it swept %q", swept)
		}
		return nil
	})
}

// release removes its subject's finalizers, and then asks for a pass over the second key.
func release(_ context.Context, _ functions.View, c *corev1.ConfigMap) functions.Plan {
	if len(c.Finalizers) == 0 {
		return functions.Plan{}
	}
	plan := functions.Do(functions.Patch(functions.ConfigMaps, c, "", func(c *corev1.ConfigMap) { c.Finalizers = nil }))
	plan.Then = []functions.Ref{secondKey}
	return plan
}

func TestTheDeletionThatFollowsAReleaseBringsNoSecondPassToItsFollowUps(t *testing.T) {
	g := newRig(t, 2, release)
	g.function.Routed[0].Route = func(context.Context, functions.View, functions.Hint) ([]functions.Ref, error) {
		return []functions.Ref{firstKey, secondKey}, nil
	}
	g.patch(firstKey, `{"metadata": {"finalizers": ["example.com/hold"]}}`)
	g.must(nil, kube.DeleteNow(t.Context(), g.stored, firstKey))
	g.Enqueue(t.Context(), firstKey)
	g.work()
	// The write explains only the first event.
	for _, want := range []string{"c0000 c0001 c0000", "c0000 c0001 c0000 c0000 c0001"} {
		g.Notify(t.Context(), watch.Change{Hint: functions.Hint{Ref: firstKey, Action: functions.Deleted}})
		g.work()
		var passes []string
		for _, r := range g.ofType(activity.Visited) {
			passes = append(passes, r.Key.Name)
		}
		if got := strings.Join(passes, " "); got != want {
			t.Errorf("got the passes %q, want %q", got, want)
		}
	}
}
