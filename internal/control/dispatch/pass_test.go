package dispatch_test

import (
	"context"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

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

func TestTheAnswerToAWriteOfTheSubjectSparesARead(t *testing.T) {
	effect := functions.Change{Verb: functions.VerbEffect, Target: secondKey, Run: func(context.Context) error { return nil }}
	for name, test := range map[string]struct {
		next    functions.Change
		onWrite func(*rig) error
		reads   int
	}{
		"another object is written": {next: create("x"), reads: 1},
		"that takes long":           {next: create("x"), reads: 2, onWrite: func(g *rig) error { g.pass(2 * time.Second); return nil }},
		"that is refused":           {next: create("x"), reads: 2, onWrite: func(*rig) error { return apierrors.NewBadRequest("no") }},
		"an effect may change it":   {next: effect, reads: 2},
	} {
		t.Run(name, func(t *testing.T) {
			g := newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
				if c.Data != nil {
					return functions.Plan{}
				}
				return functions.Do(append(stamp(ctx, view, c).Changes, test.next)...)
			})
			g.onWrite = func(request kube.Request) error {
				if request.Target == firstKey || test.onWrite == nil {
					return nil
				}
				return test.onWrite(g)
			}
			g.deliver()
			if reads := slices.DeleteFunc(g.gets, func(name string) bool { return name != firstKey.Name }); len(reads) != test.reads || g.decisions != 2 {
				t.Errorf("%d decisions read the subject %d times, want 2 and %d", g.decisions, len(reads), test.reads)
			}
		})
	}
}
