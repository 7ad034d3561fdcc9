package dispatch_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/clock"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

func stampAudited(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
	return functions.Do(stamp(ctx, view, c).Changes[0].Audited("Stamped", "It is stamped"))
}

// newAudited queues keys that each make one change with an Event.
func newAudited(t *testing.T, keys int) *rig {
	t.Helper()
	g := newRig(t, keys, stampAudited)
	for i := range keys {
		g.Enqueue(t.Context(), functions.ConfigMaps.Ref("default", fmt.Sprintf("c%04d", i)))
	}
	return g
}

func TestEventsGoOutOnceNoKeyHasWork(t *testing.T) {
	g := newAudited(t, 3)
	for range 3 {
		g.Step(t.Context())
	}
	g.wantEvents(0)
	if !g.Busy() {
		t.Error("the queue is idle, though Events wait")
	}
	g.work()
	g.wantEvents(3)
	if g.Busy() {
		t.Error("the queue is still busy")
	}
}

func TestAPassThatHangsHoldsEventsUpForFiveSeconds(t *testing.T) {
	g := newAudited(t, 2)
	g.onWrite = func(request kube.Request) error {
		if request.Target == firstKey {
			g.work()
			g.wantEvents(0)
			g.pass(5 * time.Second)
			g.work()
			g.wantEvents(1)
		}
		return nil
	}
	g.work()
	g.wantEvents(2)
}

func TestALongQueueDoesNotLetEventsPileUp(t *testing.T) {
	g := newAudited(t, 900)
	for range 501 {
		g.Step(t.Context())
	}
	g.wantEvents(500)
	g.work()
	g.wantEvents(900)
}

func TestAChangeIsAnnouncedThoughTheProcessStops(t *testing.T) {
	running, end := context.WithCancel(t.Context())
	g := newRig(t, 2, untried(create("x").Announced("Made")))
	g.function.Parallelism = 1 // So that the second key is left in the queue.
	g.Cluster = cutOff{g.Cluster}
	g.onWrite = func(kube.Request) error {
		end()
		return nil
	}
	dispatcher := dispatch.New(clock.Real{}, g)
	g.addTo(dispatcher)
	stop := dispatcher.Start(running)
	g.Enqueue(t.Context(), firstKey, secondKey)
	<-running.Done()
	stop()
	g.wantEvents(1)
}

func TestASweepsEventsComeBeforeItsSummary(t *testing.T) {
	g := newRig(t, 3, stampAudited)
	g.Sweep(t.Context(), dispatch.CausePing)
	for len(g.ofType(activity.Swept)) == 0 && g.Step(t.Context()) { //nolint:revive // Step is the work.
	}
	g.wantEvents(3)
}
