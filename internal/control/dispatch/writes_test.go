package dispatch_test

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/clusterfn/clusterfn/internal/control/reconcile"

	corev1 "k8s.io/api/core/v1"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

func TestADecisionThatOutlastsATurnIsWrittenByTheNext(t *testing.T) {
	for _, took := range []time.Duration{11 * time.Second, 26 * time.Second, 100 * time.Second} {
		var g *rig
		g = newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
			g.pass(took)
			return stamp(ctx, view, c)
		})
		g.deliver()
		g.drain()
		g.want(activity.Changed, "c0000")
	}
}

func TestOneFrozenDecisionIsNotWritten(t *testing.T) {
	var g *rig
	g = newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		if g.decisions > 1 {
			return functions.Plan{}
		}
		g.pass(time.Minute)
		return stamp(ctx, view, c)
	})
	g.deliver()
	g.drain()
	g.want(activity.Changed, "")
}

// cutOff is a cluster whose requests fail once their context has ended, as a real one's do.
type cutOff struct{ kube.Client }

func (c cutOff) Get(ctx context.Context, ref functions.Ref) (functions.Object, error) {
	object, err := c.Client.Get(ctx, ref)
	return object, cmp.Or(ctx.Err(), err)
}

func (c cutOff) Write(ctx context.Context, request kube.Request) (functions.Object, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return c.Client.Write(ctx, request)
}

func TestADecisionThatNoPassCanFitIsReported(t *testing.T) {
	request, end := context.WithCancel(t.Context())
	var g *rig
	g = newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		g.pass(reconcile.LongestPass)
		end()
		return stamp(ctx, view, c).RestingOn(functions.ConfigMaps, &corev1.ConfigMap{})
	})
	g.Cluster = cutOff{g.Cluster}
	g.restart()
	g.announce(firstKey)
	g.Step(request)
	g.want(activity.Found, "TooSlow")
	g.wantEvents(1)
}

func TestAChangeIsAnnouncedThoughTheProcessStops(t *testing.T) {
	request, end := context.WithCancel(t.Context())
	g := newRig(t, 1, untried(create("x").Announced("Made")))
	g.Cluster = cutOff{g.Cluster}
	g.restart()
	g.onWrite = func(kube.Request) error { end(); return nil }
	g.announce(firstKey)
	g.Step(request)
	g.wantEvents(1)
}

func TestAnObjectWithAFinalizerIsDeletedOnce(t *testing.T) {
	g := newRig(t, 1, func(_ context.Context, _ functions.View, c *corev1.ConfigMap) functions.Plan {
		return functions.Do(functions.Delete(functions.ConfigMaps, c, ""))
	})
	g.patch(firstKey, `{"metadata": {"finalizers": ["example.com/hold"]}}`)
	g.deliver()
	g.deliver()
	g.want(activity.Changed, "c0000")
	g.want(activity.Found, "")
}

func TestAWriteThatChangesNothingIsNoChange(t *testing.T) {
	g, writes := newRig(t, 1, func(_ context.Context, _ functions.View, c *corev1.ConfigMap) functions.Plan {
		// The API server keeps the UID, as it would a defaulted field.
		return functions.Do(functions.Patch(functions.ConfigMaps, c, "", func(c *corev1.ConfigMap) { c.UID = "" }).Announced("Changed"))
	}), 0
	g.onWrite = func(kube.Request) error { writes++; return nil }
	for range 10 {
		g.deliver()
	}
	if writes != 10 || g.Busy() {
		t.Errorf("ten events caused %d writes, and left %v", writes, g.Parked())
	}
	g.want(activity.Changed, "")
	g.wantEvents(0)
}

func TestAKindWithNoStatusSubresourceIsReportedAndNotRetried(t *testing.T) {
	g := newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		plan := stamp(ctx, view, c)
		plan.Changes[0].Verb = functions.VerbPatchStatus
		return plan
	})
	g.onWrite = func(request kube.Request) error {
		return apierrors.NewNotFound(schema.GroupResource{}, request.Target.Name)
	}
	g.deliver()
	if g.Busy() {
		t.Errorf("it left %v", g.Parked())
	}
	g.want(activity.Found, "NoStatusSubresource")
}

func TestAPlanWhosePremiseHasChangedIsDecidedAgain(t *testing.T) {
	var g *rig
	g = newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		if c.Data["withdrawn"] != "" {
			return functions.Plan{}
		}
		g.patch(firstKey, `{"data": {"withdrawn": "yes"}}`)
		plan := untried(create("x"))(ctx, view, c)
		plan.Findings = []functions.Finding{functions.Warn("Outdated", "")}
		return plan.RestingOn(functions.ConfigMaps, c)
	})
	g.deliver()
	if g.decisions != 2 {
		t.Errorf("%d decisions", g.decisions)
	}
	g.want(activity.Changed, "")
	g.want(activity.Found, "")
}

// failingOnce is a cluster whose first read of the object named shared fails.
type failingOnce struct {
	kube.Client
	failed *atomic.Bool
}

func (f failingOnce) Get(ctx context.Context, ref functions.Ref) (functions.Object, error) {
	if ref.Name == "shared" && !f.failed.Swap(true) {
		return nil, kube.ErrUnreachable
	}
	return f.Client.Get(ctx, ref)
}

func TestAFailedSharedReadFailsOnlyTheKeyThatMadeIt(t *testing.T) {
	var failures atomic.Int32
	g := newRig(t, 50, func(ctx context.Context, view functions.View, _ *corev1.ConfigMap) functions.Plan {
		if _, err := view.Shared().Get(ctx, functions.ConfigMaps.Ref("default", "shared")); err != nil {
			failures.Add(1)
		}
		return functions.Plan{}
	})
	g.Cluster = failingOnce{g.Cluster, &atomic.Bool{}}
	g.restart()
	g.ping()
	if failures.Load() != 1 || !slices.Equal(g.gets, []string{"test-state", "shared"}) {
		t.Errorf("%d keys failed, and it read %v", failures.Load(), g.gets)
	}
}

func TestAPlanThatGrowsOldInTheClientsQueueIsDecidedAgain(t *testing.T) {
	var g *rig
	g = newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		if g.decisions > 1 {
			return functions.Plan{}
		}
		return stamp(ctx, view, c)
	})
	g.onWrite = func(request kube.Request) error {
		if g.pass(6 * time.Second); request.Expired() {
			return kube.ErrExpired
		}
		return nil
	}
	g.deliver()
	g.drain()
	if g.decisions != 2 {
		t.Errorf("%d decisions", g.decisions)
	}
	g.want(activity.Changed, "")
}
