package dispatch_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
)

type decision func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan

// rig is an engine on a cluster in memory, with a clock that only requests move.
type rig struct {
	stored *memory.Cluster
	*engine.Engine
	t        *testing.T
	function *loaded.Function
	// onWrite may take time, or refuse.
	onWrite func(kube.Request) error

	mutex     sync.Mutex
	now       time.Time
	wakes     []engine.Wake
	records   []activity.Record
	gets      []string
	decisions int
}

func newRig(t *testing.T, objects int, decide decision) *rig {
	t.Helper()
	g := &rig{t: t, now: time.Unix(1e9, 0), onWrite: func(kube.Request) error { return nil }}
	g.stored = memory.New(g.clock)
	for i := range objects {
		g.must(g.stored.Write(t.Context(), kube.RequestFor(create(fmt.Sprintf("c%04d", i)))))
	}
	secrets := []functions.ChildKind{{Kind: functions.Secrets}}
	f, err := loaded.Load(functions.Function{Name: "test", Declare: func(config.Settings) (functions.Declaration, error) {
		return functions.Declaration{
			Watches: []functions.Watch{{Kind: functions.ConfigMaps}},
			Chores: []functions.Chore{{Kind: functions.ConfigMaps, Namespaces: []string{"default"}, Children: secrets, Decide: func(ctx context.Context, view functions.View, _ functions.Ref) (functions.Plan, error) {
				g.locked(func() { g.decisions++ })
				c, err := functions.Subject[corev1.ConfigMap](ctx, view)
				if c == nil || !strings.HasPrefix(c.Name, "c") {
					return functions.Plan{}, err
				}
				return decide(ctx, view, c), nil
			}}},
		}, nil
	}}, config.New(nil, nil))
	g.must(nil, err)
	g.function = f
	g.Engine = engine.New(f, engine.Options{
		Cluster: g, Now: g.clock,
		Post: func(_ context.Context, wake engine.Wake, _ *functions.Wait) {
			g.locked(func() { g.wakes = append(g.wakes, wake) })
		},
		Observe: func(_ context.Context, r activity.Record) { g.locked(func() { g.records = append(g.records, r) }) },
	})
	return g
}

// restart replaces the engine with one that remembers nothing, and has the options that a test has changed.
func (g *rig) restart() { g.Engine = engine.New(g.function, g.Options) }

func (g *rig) locked(do func()) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	do()
}

func (g *rig) clock() (now time.Time) {
	g.locked(func() { now = g.now })
	return now
}

func (g *rig) pass(d time.Duration) { g.locked(func() { g.now = g.now.Add(d) }) }

func (g *rig) must(_ functions.Object, err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *rig) Get(ctx context.Context, ref functions.Ref) (functions.Object, error) {
	g.locked(func() { g.gets = append(g.gets, ref.Name) })
	return g.stored.Get(ctx, ref)
}

func (g *rig) List(ctx context.Context, query functions.Query, token string) (kube.Page, error) {
	return g.stored.List(ctx, query, token)
}

func (g *rig) Write(ctx context.Context, change kube.Request) (functions.Object, error) {
	if change.Target.Kind == functions.ConfigMaps && change.Target.Namespace == "default" {
		if err := g.onWrite(change); err != nil {
			return nil, err
		}
	}
	return g.stored.Write(ctx, change)
}

func (g *rig) deliver() error {
	return g.Handle(g.t.Context(), events.FromHint("test", functions.Hint{Ref: functions.ConfigMaps.Ref("default", "c0000"), Action: functions.Added}))
}

// drain runs the wakes, each through its wire form, and returns how many there were.
func (g *rig) drain() (count int) {
	for ; len(g.wakes) > 0 && count < 1000; count++ {
		wake := g.wakes[0]
		g.wakes = g.wakes[1:]
		if wait := wake.NotBefore.Sub(g.clock()); wait > 0 {
			g.pass(wait)
		}
		e, err := wake.Event("test")
		g.must(nil, errors.Join(err, g.Handle(g.t.Context(), e)))
	}
	return count
}

// all lists the targets of the records of a type, or the reasons of findings, or a sweep's summary.
func (g *rig) all(recordType activity.Type) string {
	var texts []string
	for _, r := range g.records {
		if r.Type == recordType && r.Summary != nil {
			texts = append(texts, r.Summary.String())
		} else if r.Type == recordType {
			texts = append(texts, r.Change.Target.Name+r.Finding.Reason)
		}
	}
	slices.Sort(texts)
	return strings.Join(texts, " ")
}

func (g *rig) want(recordType activity.Type, want string) {
	g.t.Helper()
	if got := g.all(recordType); got != want {
		g.t.Errorf("records of type %d: got %q, want %q", recordType, got, want)
	}
}

func create(name string) functions.Change {
	return functions.Create(functions.ConfigMaps, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name}}, "")
}

func stamp(_ context.Context, _ functions.View, c *corev1.ConfigMap) functions.Plan {
	return functions.Do(functions.Patch(functions.ConfigMaps, c, "", func(c *corev1.ConfigMap) { c.Data = map[string]string{"stamped": "yes"} }))
}

// untried plans each change until it has been tried.
func untried(changes ...functions.Change) decision {
	return func(_ context.Context, view functions.View, _ *corev1.ConfigMap) functions.Plan {
		return functions.Do(slices.DeleteFunc(slices.Clone(changes), func(c functions.Change) bool {
			outcome := view.Outcome(c.Verb, c.Target)
			return outcome.Tried && outcome.Refusal == nil
		})...)
	}
}

func refusing(name string) func(kube.Request) error {
	return func(change kube.Request) error {
		if change.Target.Name == name {
			return apierrors.NewForbidden(schema.GroupResource{}, name, errors.New("no"))
		}
		return nil
	}
}

func TestARefusalStopsWhatIsOrderedBehindItAndNothingIndependent(t *testing.T) {
	g := newRig(t, 1, untried(create("x"), create("y"), create("z")))
	g.onWrite = refusing("y")
	g.must(nil, g.deliver())
	g.want(activity.Changed, "x")
	g.want(activity.Refused, "y")

	g = newRig(t, 1, untried(create("x").Independently(), create("y").Independently(), create("z")))
	g.onWrite = refusing("y")
	g.must(nil, g.deliver())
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
	g.wakes = []engine.Wake{{Keys: []events.Key{events.KeyOf(functions.ConfigMaps.Ref("default", "c0000"))}}}
	g.drain()
	g.want(activity.Changed, "x")
}

func TestDecisionsThatAreAlwaysSlowStillGetWritten(t *testing.T) {
	var g *rig
	g = newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		g.pass(7 * time.Second)
		return stamp(ctx, view, c)
	})
	g.must(nil, g.deliver())
	g.drain()
	g.want(activity.Changed, "c0000")
}

func TestAnEventGetsASecondAndAWakeTheRest(t *testing.T) {
	g := newRig(t, 1, func(ctx context.Context, view functions.View, _ *corev1.ConfigMap) (plan functions.Plan) {
		for _, change := range []functions.Change{create("x"), create("y"), create("z")} {
			if existing, _ := view.Get(ctx, change.Target); existing == nil {
				plan.Changes = append(plan.Changes, change)
			}
		}
		return plan
	})
	g.onWrite = func(kube.Request) error { g.pass(600 * time.Millisecond); return nil }
	g.must(nil, g.deliver())
	g.want(activity.Changed, "x y")
	if wakes := g.drain(); wakes != 1 {
		t.Errorf("%d wakes", wakes)
	}
	g.want(activity.Changed, "x y z")
}

func TestWorkThatEndsAsTheBudgetDoesNeedsNoWake(t *testing.T) {
	g := newRig(t, 1, stamp)
	g.onWrite = func(kube.Request) error { g.pass(2 * time.Second); return nil }
	g.must(nil, g.deliver())
	g.want(activity.Changed, "c0000")
	if len(g.wakes) > 0 {
		t.Errorf("it posted %v", g.wakes)
	}
}

func TestTheEventOfItsOwnWriteCostsNothingAndAnyOtherIsDecided(t *testing.T) {
	g, key := newRig(t, 1, stamp), functions.ConfigMaps.Ref("default", "c0000")
	announce := func() (decisions int) {
		stored, err := g.stored.Get(t.Context(), key)
		g.must(nil, err)
		g.decisions = 0
		g.must(nil, g.Handle(t.Context(), events.FromHint("test", functions.Hint{Ref: key, Action: functions.Updated, Object: stored})))
		return g.decisions
	}
	announce()
	if decisions := announce(); decisions != 0 {
		t.Errorf("%d decisions", decisions)
	}
	g.must(g.stored.Write(t.Context(), kube.Request{Verb: functions.VerbPatch, Target: key, Body: []byte(`{"data":null}`)}))
	announce()
	g.want(activity.Changed, "c0000 c0000")
}

func TestAnEffectRunsOnlyInAWake(t *testing.T) {
	runs := 0
	g := newRig(t, 1, untried(functions.Effect("Topic", "t", "", func(context.Context) error { runs++; return errors.New("down") })))
	if g.must(nil, g.deliver()); runs != 0 {
		t.Error("it ran in a delivery")
	}
	if g.drain(); runs != 1 {
		t.Errorf("it ran %d times", runs)
	}
	g.want(activity.Refused, "t")
}

func TestAHintForABusyKeyMakesItsPassLookAgain(t *testing.T) {
	var g *rig
	g = newRig(t, 1, func(context.Context, functions.View, *corev1.ConfigMap) functions.Plan {
		if g.decisions == 1 {
			if g.must(nil, errors.Join(g.deliver(), g.deliver())); g.decisions != 1 {
				t.Error("two passes ran at once")
			}
		}
		return functions.Plan{}
	})
	if g.must(nil, g.deliver()); g.decisions != 2 {
		t.Errorf("%d decisions", g.decisions)
	}
}

func TestATransientErrorIsRetriedForASweepPeriod(t *testing.T) {
	g := newRig(t, 1, stamp)
	g.onWrite = func(kube.Request) error { return kube.ErrUnreachable }
	start := g.clock()
	if err := g.deliver(); !kube.Transient(err) {
		t.Errorf("got %v", err)
	}
	wakes := g.drain()
	if lasted := g.clock().Sub(start); wakes > 30 || lasted < g.function.SweepPeriod || lasted > g.function.SweepPeriod+time.Minute {
		t.Errorf("%d wakes in %s", wakes, lasted)
	}
}

func TestASweepGoesOnThroughWakesAndReadsWhatIsSharedOnceAPage(t *testing.T) {
	g := newRig(t, 600, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		if c.Data == nil {
			_, _ = view.Shared().Get(ctx, functions.ConfigMaps.Ref("default", "shared"))
		}
		if c.Name == "c0300" {
			panic("one bad object")
		}
		return stamp(ctx, view, c)
	})
	g.onWrite = func(kube.Request) error { g.pass(10 * time.Millisecond); return nil }
	g.must(nil, g.Handle(t.Context(), events.Ping("test")))
	g.want(activity.Swept, "")
	g.drain()
	g.want(activity.Swept, "600, 599 changed, 1 failed")
	g.want(activity.Found, "Failed")
	if len(g.gets) > 20 {
		t.Errorf("it read %v", g.gets)
	}
}

func TestAChangeWithNoGuardIsRefused(t *testing.T) {
	g := newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		c.ResourceVersion = ""
		return stamp(ctx, view, c)
	})
	g.must(nil, g.deliver())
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
	g.wakes = []engine.Wake{{Keys: []events.Key{events.KeyOf(functions.ConfigMaps.Ref("default", "c0000"))}}}
	g.drain()
	g.want(activity.Changed, "x")
	g.want(activity.Withheld, "y")
}
