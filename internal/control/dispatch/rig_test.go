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
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/policy"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/control/watch"
	"github.com/clusterfn/clusterfn/internal/replay/memory"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

type decision func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan

var (
	firstKey  = functions.ConfigMaps.Ref("default", "c0000")
	secondKey = functions.ConfigMaps.Ref("default", "c0001")
)

// rig is a queue on a cluster in memory, which the test steps on a clock of its own.
type rig struct {
	dispatch.Options
	*dispatch.Queue
	stored   *memory.Cluster
	timers   *memory.Timers
	t        *testing.T
	function *loaded.Function
	// onWrite may take time, or refuse.
	onWrite func(kube.Request) error
	// listeners are those of the open watches.
	listeners []*watch.Listener

	mutex     sync.Mutex
	now       time.Time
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
	chore := functions.Chore{Kind: functions.ConfigMaps, Namespaces: []string{"default"}, Children: []functions.ChildKind{{Kind: functions.Secrets}}}
	chore.Decide = func(ctx context.Context, view functions.View, _ functions.Ref) (functions.Plan, error) {
		g.locked(func() { g.decisions++ })
		c, err := functions.Subject[corev1.ConfigMap](ctx, view)
		if c == nil || !strings.HasPrefix(c.Name, "c") {
			return functions.Plan{}, err
		}
		return decide(ctx, view, c), nil
	}
	f, err := loaded.Load(functions.Function{Name: "test", Declare: func(config.Settings) (functions.Declaration, error) {
		return functions.Declaration{Watches: []functions.Watch{{Kind: functions.ConfigMaps}}, Chores: []functions.Chore{chore}}, nil
	}}, config.New(nil, nil))
	g.must(nil, err)
	g.function, g.Cluster, g.Limits = f, g, dispatch.Periodic(f.SweepPeriod)
	g.Observe = func(_ context.Context, r activity.Record) { g.locked(func() { g.records = append(g.records, r) }) }
	g.restart()
	return g
}

// restart replaces the queue with one that remembers nothing, and has the options that a test has changed.
func (g *rig) restart() {
	g.timers = memory.NewTimers(g.clock)
	g.addTo(dispatch.New(g.timers, g))
}

func (g *rig) addTo(dispatcher *dispatch.Dispatcher) {
	g.Store = g.function.Store(g.Cluster)
	g.Sweeps, g.Policies = g.Store, policy.Deployed(g.function, g.Store)
	g.Queue = dispatcher.Add(g.function, g.Options)
}

func (g *rig) Subscribe(_ kube.Watcher, _ functions.Query, _ string, listener watch.Listener) func() {
	g.listeners = append(g.listeners, &listener)
	return func() {
		g.listeners = slices.DeleteFunc(g.listeners, func(other *watch.Listener) bool { return other == &listener })
	}
}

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

// announce queues an event with no version, as a source in Reference mode sends it.
func (g *rig) announce(key functions.Ref) {
	g.Notify(g.t.Context(), watch.Change{Hint: functions.Hint{Ref: key, Action: functions.Updated}})
}

// work does all that is due now.
func (g *rig) work() {
	for g.Step(g.t.Context()) || g.timers.FireNext() { //nolint:revive // Those do the work.
	}
}

func (g *rig) deliver() {
	g.announce(firstKey)
	g.work()
}

func (g *rig) ping() {
	g.Sweep(g.t.Context(), dispatch.CausePing)
	g.work()
}

// drain lets time pass until the queue is idle, and returns how often it had to.
func (g *rig) drain() (waits int) {
	for g.work(); g.Busy() && waits < 1000; g.work() {
		waits++
		soonest := slices.MinFunc(g.Parked(), func(a, b dispatch.Parked) int { return a.Due.Compare(b.Due) })
		g.pass(soonest.Due.Sub(g.clock()))
	}
	return waits
}

func (g *rig) state() state.State {
	g.t.Helper()
	stored, err := g.function.Store(g.stored).Read(g.t.Context())
	g.must(nil, err)
	return stored
}

func (g *rig) patch(ref functions.Ref, body string) {
	g.t.Helper()
	g.must(g.stored.Write(g.t.Context(), kube.Request{Verb: functions.VerbPatch, Target: ref, Body: []byte(body)}))
}

func (g *rig) ofType(recordType activity.Type) (records []activity.Record) {
	g.locked(func() {
		records = slices.DeleteFunc(slices.Clone(g.records), func(r activity.Record) bool { return r.Type != recordType })
	})
	return records
}

func (g *rig) wantPasses(want int) {
	g.t.Helper()
	if passes := len(g.ofType(activity.Visited)); passes != want {
		g.t.Errorf("there were %d passes, want %d", passes, want)
	}
}

func leaveAlone(context.Context, functions.View, *corev1.ConfigMap) functions.Plan {
	return functions.Plan{}
}

// all lists the targets of the records of a type, or the reasons of findings, or a sweep's summary.
func (g *rig) all(recordType activity.Type) string {
	var texts []string
	for _, r := range g.ofType(recordType) {
		if r.Summary != nil {
			texts = append(texts, r.Summary.String())
		} else {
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
