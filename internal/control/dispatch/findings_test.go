package dispatch_test

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

func TestAChangesFindingIsReportedOnlyOnceItIsMade(t *testing.T) {
	decide := untried(create("x").Reporting(functions.Warn("Made", "so x is made")))
	g := newRig(t, 1, decide)
	g.deliver()
	g.want(activity.Found, "Made")

	g = newRig(t, 1, decide)
	g.onWrite = refusing("x")
	g.deliver()
	g.want(activity.Found, "Forbidden")

	g = newRig(t, 1, decide)
	paused := &loaded.Function{Function: functions.Function{Name: "test"}, HostSettings: loaded.HostSettings{Namespace: "clusterfn"}}
	g.must(nil, paused.Store(g.stored).SetPaused(t.Context(), true))
	g.deliver()
	g.want(activity.Found, "WouldChange")
}

func TestFindingsOfOneIdentityMakeOneEvent(t *testing.T) {
	passes := 0
	g := newRig(t, 1, func(context.Context, functions.View, *corev1.ConfigMap) functions.Plan {
		passes++
		return functions.Plan{Findings: []functions.Finding{
			functions.Warn("Stalled", "pod %d", passes).Once("budget"), functions.Warn("Stalled", "pod %d", -passes).Once("budget"),
			functions.Warn("Stalled", "pod %d", passes).Once("webhook"),
		}}
	})
	g.deliver()
	g.deliver()
	g.wantEvents(2)
}

func TestAWebhooksDenialStopsNoOtherChangeAndIsRetried(t *testing.T) {
	for _, code := range []int32{http.StatusConflict, http.StatusTooManyRequests, http.StatusInternalServerError} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			g := newRig(t, 1, func(ctx context.Context, view functions.View, _ *corev1.ConfigMap) (plan functions.Plan) {
				for _, change := range []functions.Change{create("x").Independently(), create("y")} {
					if made, _ := view.Get(ctx, change.Target); made == nil {
						plan.Changes = append(plan.Changes, change)
					}
				}
				return plan
			})
			relents := g.clock().Add(time.Minute)
			g.onWrite = func(change kube.Request) error {
				if change.Target.Name == "x" && g.clock().Before(relents) {
					return &apierrors.StatusError{ErrStatus: metav1.Status{Code: code, Message: `admission webhook "a.b.c" denied the request: later`}}
				}
				return nil
			}
			g.deliver()
			g.want(activity.Changed, "y")
			g.want(activity.Found, "Denied")
			g.drain()
			g.want(activity.Changed, "x y")
		})
	}
}

func TestAFullQuotaMakesOneWarningWhateverItsUsage(t *testing.T) {
	g, used := newRig(t, 1, untried(create("x"))), 0
	g.onWrite = func(kube.Request) error {
		used++
		return apierrors.NewForbidden(schema.GroupResource{}, "x", fmt.Errorf("exceeded quota: team, requested: cpu=9, used: cpu=%d, limited: cpu=9", used))
	}
	g.deliver()
	g.deliver()
	g.wantEvents(1)
}

func (g *rig) wantEvents(count int) {
	g.t.Helper()
	recorded, err := g.stored.List(g.t.Context(), functions.Query{Kind: functions.Events}, "")
	if g.must(nil, err); len(recorded.Items) != count {
		g.t.Errorf("got the Events %s, want %d", recorded.Items, count)
	}
}
