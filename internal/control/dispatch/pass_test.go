package dispatch_test

import (
	"context"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

func TestARefusalStopsWhatIsOrderedBehindItAndNothingIndependent(t *testing.T) {
	g := newRig(t, 1, untried(create("x"), create("y"), create("z")))
	g.onWrite = refusing("y")
	g.deliver()
	g.want(activity.Changed, "x")
	g.want(activity.Refused, "y")

	g = newRig(t, 1, untried(create("x").Independently(), create("y").Independently(), create("z")))
	g.onWrite = refusing("y")
	g.deliver()
	g.want(activity.Changed, "x z")
	g.want(activity.Found, "Forbidden")
}

func TestAnOldPlanIsDecidedAgainBeforeMoreOfItIsSent(t *testing.T) {
	g := newRig(t, 1, func(ctx context.Context, view functions.View, _ *corev1.ConfigMap) functions.Plan {
		if first, _ := view.Get(ctx, functions.ConfigMaps.Ref("default", "x")); first != nil {
			return functions.Plan{}
		}
		return functions.Do(create("x"), create("y"))
	})
	g.onWrite = func(kube.Request) error { g.pass(6 * time.Second); return nil }
	g.deliver()
	g.want(activity.Changed, "x")
}

func TestDecisionsThatAreAlwaysSlowStillGetWritten(t *testing.T) {
	var g *rig
	g = newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		g.pass(7 * time.Second)
		return stamp(ctx, view, c)
	})
	g.deliver()
	g.drain()
	g.want(activity.Changed, "c0000")
}

func TestAChangeWithNoGuardIsRefused(t *testing.T) {
	g := newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		c.ResourceVersion = ""
		return stamp(ctx, view, c)
	})
	g.deliver()
	g.want(activity.Changed, "")
	g.want(activity.Found, "Failed")
}

func TestAPauseTakesHoldWithinAPass(t *testing.T) {
	g := newRig(t, 1, func(_ context.Context, view functions.View, _ *corev1.ConfigMap) functions.Plan {
		if view.Outcome(functions.VerbCreate, functions.ConfigMaps.Ref("default", "x")).Tried {
			return functions.Do(create("y"))
		}
		return functions.Do(create("x"))
	})
	g.onWrite = func(kube.Request) error {
		g.pass(2 * time.Second)
		return g.function.Store(g.stored).SetPaused(t.Context(), true)
	}
	g.deliver()
	g.want(activity.Changed, "x")
	g.want(activity.Withheld, "y")
}
