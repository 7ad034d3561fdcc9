package cases

import (
	"context"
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
