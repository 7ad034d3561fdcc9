package policy_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"

	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/knative"
	"github.com/clusterfn/clusterfn/internal/control/policy"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

// writeTime is how far each write moves the clock.
const writeTime = 20 * time.Millisecond

// rig runs functions in YAML on a cluster in memory. Unlike in a case, time passes while they work, and a file can be
// edited.
type rig struct {
	*memory.Cluster
	t *testing.T
	// afterWrite, if set, is another tool that answers a function's write.
	afterWrite func(write)

	mutex    sync.Mutex
	now      time.Time
	deployed []*deployment
	writes   []write
	warnings []string
}

// write is one that a function has made, other than to its state or to Events.
type write struct {
	kube.Request
	at     time.Time
	before functions.Object
}

type deployment struct {
	function *loaded.Function
	queue    *dispatch.Queue
	timers   *memory.Timers
	inbox    []event.Event
}

func newRig(t *testing.T) *rig {
	g := &rig{t: t, now: time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)}
	g.Cluster = memory.New(g.clock)
	return g
}

// clone returns a rig with the same objects and time, and no function.
func (g *rig) clone(t *testing.T) *rig {
	clone := &rig{t: t, now: g.now}
	clone.Cluster = g.Clone(clone.clock)
	return clone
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

func load(t *testing.T, text string, former loaded.Former) *loaded.Function {
	t.Helper()
	file, err := yamlfn.Parse("test.fn.yaml", []byte(text))
	testbed.Must(t, err)
	function, err := loaded.Load(file.Function(), config.New(map[string]string{"CLUSTERFN_PARALLELISM": "1", loaded.FormerVariable: former.String()}, nil))
	testbed.Must(t, err)
	return function
}

// deploy starts a function, in the place of any of its name.
func (g *rig) deploy(function *loaded.Function) {
	g.ManageFields(function.RepairedKinds()...)
	d := &deployment{function: function, timers: memory.NewTimers(g.clock)}
	store := function.Store(g)
	chain := append(policy.Gentle(policy.Notice{Function: function}), policy.Stopping(function, store, &policy.Loops{})...)
	d.queue = dispatch.New(d.timers, nil).Add(function, dispatch.Options{Limits: dispatch.Periodic(function.SweepPeriod), Sweeps: store, Options: reconcile.Options{
		Cluster: g, Store: store, Policies: chain,
		Observe: func(_ context.Context, record activity.Record) {
			if record.Type == activity.Found && record.Finding.Warning {
				g.locked(func() { g.warnings = append(g.warnings, record.Finding.Reason) })
			}
		},
	}})
	g.deployed = append(slices.DeleteFunc(g.deployed, func(other *deployment) bool { return other.function.Name == function.Name }), d)
}

// Write is for the functions.
func (g *rig) Write(ctx context.Context, request kube.Request) (functions.Object, error) {
	if request.Target.Kind.Name == "Event" || request.Target.Namespace == "clusterfn" {
		return g.Cluster.Write(ctx, request)
	}
	made := write{Request: request, at: g.clock(), before: g.get(request.Target)}
	stored, err := g.send(request)
	if err != nil || request.DryRun {
		return stored, err
	}
	g.locked(func() { g.writes = append(g.writes, made) })
	if g.afterWrite != nil {
		g.afterWrite(made)
	}
	return stored, nil
}

// send makes a write, and gives each function the event for it. Selectors are ignored, so there are too many events.
func (g *rig) send(request kube.Request) (functions.Object, error) {
	stored, err := g.Cluster.Write(g.t.Context(), request)
	hint := functions.Hint{Ref: request.Target, Action: functions.Updated, Object: stored}
	g.locked(func() {
		g.now = g.now.Add(writeTime)
		for _, d := range g.deployed {
			for _, watch := range d.function.Routed {
				if e, passes := source.Event(watch, hint); passes && err == nil && watch.Kind == hint.Ref.Kind {
					d.inbox = append(d.inbox, e)
				}
			}
		}
	})
	return stored, err
}

func (g *rig) get(ref functions.Ref) functions.Object {
	object, _ := g.Get(g.t.Context(), ref) // The cluster in memory never fails a read.
	return object
}

func (g *rig) mustSend(verb functions.Verb, ref functions.Ref, body string) {
	g.t.Helper()
	_, err := g.send(kube.Request{Verb: verb, Target: ref, Body: []byte(body)})
	testbed.Must(g.t, err)
}

// create takes the labels and the further fields as JSON, without the outer braces.
func (g *rig) create(ref functions.Ref, labels, fields string) {
	g.t.Helper()
	g.mustSend(functions.VerbCreate, ref, fmt.Sprintf(`{"apiVersion": %q, "kind": %q, "metadata": {"name": %q, "namespace": %q, "labels": {%s}}, %s}`,
		ref.Kind.APIVersion, ref.Kind.Name, ref.Name, ref.Namespace, labels, fields))
}

func (g *rig) ping() {
	for _, d := range g.deployed {
		d.inbox = append(d.inbox, events.Ping("test"))
	}
}

// run delivers events, and works, for a time.
func (g *rig) run(length time.Duration) {
	g.t.Helper()
	for end := g.now.Add(length); g.now.Before(end); {
		busy := false
		for _, d := range g.deployed {
			busy = g.serve(d) || busy
		}
		if !busy {
			g.now = g.now.Add(min(end.Sub(g.now), max(length/300, writeTime)))
		}
	}
}

// serve gives a function one turn, event or timer, and reports whether it had any.
func (g *rig) serve(d *deployment) bool {
	g.t.Helper()
	if d.queue.Step(g.t.Context()) {
		return true
	}
	if len(d.inbox) == 0 {
		return d.timers.FireNext()
	}
	e := d.inbox[0]
	d.inbox = d.inbox[1:]
	testbed.Must(g.t, knative.Deliver(g.t.Context(), e, d.queue))
	return true
}

func (g *rig) metadata(object functions.Object) *metav1.PartialObjectMetadata {
	g.t.Helper()
	decoded, err := functions.Decode[metav1.PartialObjectMetadata](object)
	testbed.Must(g.t, err)
	return decoded
}
