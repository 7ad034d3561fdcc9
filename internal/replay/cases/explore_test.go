package cases

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// clerk is one process of a function that works on ConfigMaps named order-*.
type clerk struct {
	functions.View
	// hints is what the process remembers of its events, as no function should.
	hints []functions.Hint
}

type decision func(ctx context.Context, c *clerk, order *corev1.ConfigMap) functions.Plan

func clerkFunction(decide decision, sweepSelector string) functions.Function {
	return functions.Function{Name: "clerk", Declare: func(config.Settings) (functions.Declaration, error) {
		c := &clerk{}
		return functions.Declaration{
			Chores: []functions.Chore{{Kind: functions.ConfigMaps, Selector: sweepSelector, Decide: func(ctx context.Context, view functions.View, key functions.Ref) (functions.Plan, error) {
				order, err := functions.Subject[corev1.ConfigMap](ctx, view)
				if order == nil || !strings.HasPrefix(key.Name, "order-") {
					return functions.Plan{}, err
				}
				c.View = view
				return decide(ctx, c, order), nil
			}}},
			Watches: []functions.Watch{{Kind: functions.ConfigMaps, WithObject: true, Route: func(_ context.Context, _ functions.View, hint functions.Hint) ([]functions.Ref, error) {
				if hint.Action == functions.Added {
					c.hints = append(c.hints, hint)
				}
				return []functions.Ref{hint.Ref}, nil
			}}},
			Permissions: []functions.Permission{functions.ConfigMaps.Allow("create", "patch", "delete", "watch")},
			Invariant: func(_ context.Context, _ functions.View, write functions.Write) error {
				if strings.Contains(string(write.After), `"forbidden"`) {
					return errors.New("the forbidden word")
				}
				return nil
			},
		}, nil
	}}
}

func (c *clerk) get(ctx context.Context, name string) *corev1.ConfigMap {
	found, _ := functions.Get[corev1.ConfigMap](ctx, c, functions.ConfigMaps.Ref("default", name))
	return found
}

func set(object *corev1.ConfigMap, key, value string) functions.Change {
	return functions.Patch(functions.ConfigMaps, object, "set "+key, func(c *corev1.ConfigMap) { c.Data[key] = value })
}

func create(name string) functions.Change {
	return functions.Create(functions.ConfigMaps, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name}}, "create it")
}

// once decides only for an order that is not done.
func once(decide decision) decision {
	return func(ctx context.Context, c *clerk, order *corev1.ConfigMap) functions.Plan {
		if order.Data["done"] != "" {
			return functions.Plan{}
		}
		return decide(ctx, c, order)
	}
}

var sound = once(func(_ context.Context, _ *clerk, order *corev1.ConfigMap) functions.Plan {
	return functions.Do(set(order, "done", "yes"))
})

var forgetsBeforeActing = once(func(_ context.Context, _ *clerk, order *corev1.ConfigMap) functions.Plan {
	return functions.Do(set(order, "done", "yes"), create("receipt-"+order.Name))
})

var countsUp = once(func(ctx context.Context, c *clerk, order *corev1.ConfigMap) functions.Plan {
	ledger := c.get(ctx, "ledger")
	if ledger == nil {
		return functions.Plan{}
	}
	return functions.Do(set(ledger, "marks", ledger.Data["marks"]+"I"), set(order, "done", "yes"))
})

var takesErrorsForAbsence = once(func(ctx context.Context, c *clerk, order *corev1.ConfigMap) functions.Plan {
	return functions.Do(set(order, "done", fmt.Sprint(c.get(ctx, "ledger") != nil)))
})

var breaksItsInvariantBriefly decision = func(ctx context.Context, c *clerk, order *corev1.ConfigMap) functions.Plan {
	if c.get(ctx, "ledger") == nil {
		return functions.Do(set(order, "done", "forbidden"))
	}
	return functions.Do(set(order, "done", "yes"))
}

var countsEvents decision = func(_ context.Context, c *clerk, order *corev1.ConfigMap) functions.Plan {
	return functions.Do(set(order, "events", fmt.Sprint(len(c.hints))))
}

var trustsTheOrderOfEvents = once(func(_ context.Context, c *clerk, order *corev1.ConfigMap) functions.Plan {
	return functions.Do(set(order, "done", fmt.Sprint(len(c.hints))))
})

var trustsThePayload = once(func(_ context.Context, c *clerk, order *corev1.ConfigMap) functions.Plan {
	return functions.Do(set(order, "done", string(kube.MetaOf(c.hints[len(c.hints)-1].Object).UID)))
})

// leaksALock never looks for a lock once its order is done.
var leaksALock = once(func(ctx context.Context, c *clerk, order *corev1.ConfigMap) functions.Plan {
	lock := c.get(ctx, "lock-"+order.Name)
	switch {
	case lock == nil:
		return functions.Do(create("lock-" + order.Name))
	case order.Data["release"] == "yes":
		return functions.Do(functions.Delete(functions.ConfigMaps, lock, "unlock"), set(order, "done", "yes"))
	}
	return functions.Plan{}
})

const orders = `function: clerk
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, name: ledger}, data: {marks: ""}}
---
put:
- {apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, name: order-1}, data: {release: "yes"}}
- {apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, name: order-2}, data: {release: "no"}}
---
edit: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, name: order-2}, data: {release: "yes"}}
`

func explore(t *testing.T, function functions.Function, only string) (int, error) {
	t.Helper()
	c, err := Parse("orders.case.yaml", []byte(orders), []functions.Function{function})
	if err != nil {
		t.Fatal(err)
	}
	return c.Explore(t.Context(), InMemory{}, Exploration{Seed: 1, Only: only})
}

func TestEachKindOfFaultCatchesABrokenFunction(t *testing.T) {
	const differs = "the cluster ends up otherwise"
	for _, c := range []struct {
		kind     faultKind
		function functions.Function
		want     string
	}{
		{crash, clerkFunction(forgetsBeforeActing, ""), differs},
		{loseReply, clerkFunction(countsUp, ""), differs},
		{answer409, clerkFunction(takesErrorsForAbsence, ""), differs},
		{answer429, clerkFunction(takesErrorsForAbsence, ""), differs},
		{answer500, clerkFunction(breaksItsInvariantBriefly, ""), "an invariant broke at patch ConfigMap/default/order-1: the forbidden word"},
		{dropEvent, clerkFunction(sound, "never-swept"), differs},
		{repeatEvent, clerkFunction(countsEvents, ""), differs},
		{delayEvent, clerkFunction(trustsTheOrderOfEvents, ""), differs},
		{remake, clerkFunction(trustsThePayload, ""), differs},
		{burst, clerkFunction(trustsTheOrderOfEvents, ""), differs},
		{interleave, clerkFunction(countsUp, ""), differs},
		{freeze, clerkFunction(leaksALock, ""), differs},
		{freezeToEnd, clerkFunction(leaksALock, ""), differs},
	} {
		t.Run(string(c.kind), func(t *testing.T) {
			if schedules, err := explore(t, clerkFunction(sound, ""), string(c.kind)); schedules == 0 || err != nil {
				t.Errorf("the sound function ran %d schedules: %v", schedules, err)
			}
			_, err := explore(t, c.function, string(c.kind))
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Fatalf("the broken function was not caught: %v", err)
			}
			printed := regexp.MustCompile(`--fault (\S+) --seed 1`).FindStringSubmatch(err.Error())[1]
			if schedules, again := explore(t, c.function, printed); schedules != 1 || again == nil || !strings.HasPrefix(err.Error(), again.Error()) {
				t.Errorf("--fault %s ran %d schedules, and gave %v", printed, schedules, again)
			}
		})
	}
}

func TestACaseMayAllowAnotherEndState(t *testing.T) {
	for name, text := range map[string]string{
		"mayDiffer": strings.Replace(orders, "\n", "\nmayDiffer: [ConfigMap data.marks]\n", 1),
		"alsoAllow": strings.Replace(orders, "put:", "alsoAllow: {apiVersion: v1, kind: ConfigMap, metadata: {name: ledger}, data: {marks: III}}\nput:", 1),
	} {
		c, err := Parse(name, []byte(text), []functions.Function{clerkFunction(countsUp, "")})
		if err == nil {
			_, err = c.Explore(t.Context(), InMemory{}, Exploration{Only: string(loseReply)})
		}
		if err != nil {
			t.Error(err)
		}
	}
}
