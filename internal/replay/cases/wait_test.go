package cases

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
)

func expiresInAWeek(mayBeLate bool) decision {
	return once(func(_ context.Context, c *clerk, order *corev1.ConfigMap) functions.Plan {
		if expiry := order.CreationTimestamp.Add(7 * 24 * time.Hour); c.Now().Before(expiry) {
			return functions.Plan{Wait: &functions.Wait{For: "its expiry", Until: expiry, MayBeLate: mayBeLate}}
		}
		return functions.Do(set(order, "done", "yes"))
	})
}

const waitsForExpiry = oneOrder + `deliver: add ConfigMap/default/order-1
expect: ConfigMap/default/order-1 waits for its expiry
---
advance: 167h
---
advance: 1h
`

func TestAdvanceFiresADistantDeadlineUnlessItMayBeLate(t *testing.T) {
	const patched = "expect: |\n  patch ConfigMap/default/order-1: set done\n"
	if err := run(t.Context(), expiresInAWeek(false), waitsForExpiry+patched); err != nil {
		t.Error(err)
	}
	if err := run(t.Context(), expiresInAWeek(true), waitsForExpiry+"---\ndeliver: ping\n"+patched+"  swept 1, 1 changed\n"); err != nil {
		t.Error(err)
	}
}

// waitsForGate finishes an order once the ConfigMap named gate exists. No event leads from the gate to the order.
func waitsForGate(matters func(functions.Hint) bool) decision {
	return once(func(ctx context.Context, c *clerk, order *corev1.ConfigMap) functions.Plan {
		gate := functions.Query{Kind: functions.ConfigMaps, Namespace: "default", Fields: "metadata.name=gate"}
		if found, _ := functions.List[corev1.ConfigMap](ctx, c, gate); len(found) == 0 {
			return functions.Plan{Wait: &functions.Wait{For: "the gate", Watch: []functions.Query{gate}, Matters: matters}}
		}
		return functions.Do(set(order, "done", "yes"))
	})
}

const gateOpens = oneOrder + `deliver: add ConfigMap/default/order-1
expect: ConfigMap/default/order-1 waits for the gate
---
put: {apiVersion: v1, kind: ConfigMap, metadata: {name: gate}}
expect: "patch ConfigMap/default/order-1: set done"
`

func TestAPanicInMattersFailsTheCase(t *testing.T) {
	err := run(t.Context(), waitsForGate(func(functions.Hint) bool { panic("a bad filter") }), gateOpens)
	if err == nil || !strings.Contains(err.Error(), "in Wait.Matters for ConfigMap/default/gate: the function panicked") {
		t.Errorf("got %v", err)
	}
}

func exploreText(t *testing.T, decide decision, text string, options Exploration) (int, error) {
	t.Helper()
	c, err := Parse("my.case.yaml", []byte(text), []functions.Function{clerkFunction(decide, "")})
	if err != nil {
		t.Fatal(err)
	}
	return c.Explore(t.Context(), InMemory{}, options)
}

func TestTheQueueKeepsEveryWait(t *testing.T) {
	for _, kind := range []faultKind{realWait, lateWatch, breakWatch} {
		if schedules, err := exploreText(t, waitsForGate(nil), gateOpens, Exploration{Only: string(kind), Pairs: 20}); schedules < 3 || err != nil {
			t.Errorf("%s: %d schedules: %v", kind, schedules, err)
		}
	}
	if schedules, err := exploreText(t, expiresInAWeek(false), waitsForExpiry, Exploration{Only: string(realWait)}); schedules != 3 || err != nil {
		t.Errorf("%d schedules: %v", schedules, err)
	}
}

// The filter acts as a queue that drops changes would: it lies to the queue, and to no one else.
func TestAQueueThatDropsAChangeIsCaught(t *testing.T) {
	lies := waitsForGate(func(functions.Hint) bool { return !strings.Contains(string(debug.Stack()), "dispatch.(*Queue)") })
	for _, only := range []string{"2/wait/1", "2/late-watch/2"} {
		_, err := exploreText(t, lies, gateOpens, Exploration{Only: only})
		if err == nil || !strings.Contains(err.Error(), "order-1 was not reconciled after a change to ConfigMap/default/gate") {
			t.Errorf("%s: %v", only, err)
		}
	}
}

func TestAWaitThatNoSweepTakesUpIsCaughtByARestart(t *testing.T) {
	onlyForEvents := func(ctx context.Context, c *clerk, order *corev1.ConfigMap) functions.Plan {
		if c.Sweeping() {
			return functions.Plan{}
		}
		return waitsForGate(nil)(ctx, c, order)
	}
	if schedules, err := exploreText(t, waitsForGate(nil), gateOpens, Exploration{Only: string(restart)}); schedules != 2 || err != nil {
		t.Errorf("the sound function ran %d schedules: %v", schedules, err)
	}
	if _, err := exploreText(t, onlyForEvents, gateOpens, Exploration{Only: string(restart)}); err == nil || !strings.Contains(err.Error(), "--fault 2/restart/1") {
		t.Errorf("got %v", err)
	}
}

func TestAWaitThatNeverRestsIsCaught(t *testing.T) {
	decisions := 0
	watchesSomethingNewEachTime := func(context.Context, *clerk, *corev1.ConfigMap) functions.Plan {
		decisions++
		query := functions.Query{Kind: functions.ConfigMaps, Labels: fmt.Sprint("n=", decisions)}
		return functions.Plan{Wait: &functions.Wait{Watch: []functions.Query{query}}}
	}
	if _, err := exploreText(t, watchesSomethingNewEachTime, oneOrder+"deliver: ping", Exploration{Only: "1/wait/1"}); !errors.Is(err, errUnsettled) {
		t.Errorf("got %v", err)
	}
}
