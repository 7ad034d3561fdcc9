package nodemaintenance_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// peerWrites is what NVIDIA's operator was recorded to write in a cordon-only life, Events included.
const peerWrites = 20

func (b *bed) serve() *testbed.Requests {
	url, requests := b.Serve(b.TB)
	b.Feed(b.TB, url)
	return requests
}

func (b *bed) awaitMessage(name, part string) {
	b.Helper()
	b.awaitCondition(name, api.ConditionReady, part)
}

// awaitCondition returns a condition's message, once that has a part in it.
func (b *bed) awaitCondition(name, conditionType, part string) (message string) {
	b.Helper()
	testbed.Eventually(b, func() error {
		r, err := b.read(name)
		if r == nil {
			return cmp.Or(err, fmt.Errorf("there is no request %s", name))
		}
		if message = r.Condition(conditionType).Message; !strings.Contains(message, part) {
			return fmt.Errorf("%s does not say %q: %v", name, part, r.Status.Conditions)
		}
		return nil
	})
	return message
}

func TestSlowCost(t *testing.T) {
	testbed.SkipIfShort(t, "it takes 49 requests through their whole life")
	b := newBed(t)
	b.addNodes(40)
	requests := b.serve()

	b.rollOut(1, nil)
	if toObjects, events := writes(quiet(requests)); toObjects+events > peerWrites {
		t.Errorf("a cordon-only life took %d writes and %d Events", toObjects, events)
	}

	var perRequest []int
	for _, count := range []int{8, 40} {
		b.rollOut(count, nil)
		perRequest = append(perRequest, len(quiet(requests))/count)
	}
	if t.Log("calls per request:", perRequest); perRequest[1] > perRequest[0]*3/2 {
		t.Error("they grow with the queue")
	}
}

func TestAReleaseReadsItsNodeOnce(t *testing.T) {
	b := newBed(t)
	b.addNodes(1)
	requests := b.serve()
	testbed.Must(t, b.file(nodeName(0), 0, nil))
	b.awaitMessage(nodeName(0), "ready for maintenance")
	quiet(requests)

	testbed.Must(t, b.end(nodeName(0)))
	calls := quiet(requests)
	toNode := slices.DeleteFunc(slices.Clone(calls), func(call string) bool { return !strings.Contains(call, "/nodes/") })
	if want := []string{"GET /api/v1/nodes/" + nodeName(0), "PATCH /api/v1/nodes/" + nodeName(0)}; !slices.Equal(toNode, want) {
		t.Errorf("the calls were %q", calls)
	}
}

func TestHeartbeatsCostNothingWhileAWaitWatchesNodes(t *testing.T) {
	b := newBed(t)
	b.addNodes(3)
	b.configure("maxParallelOperations: 3, maxUnavailable: 1")
	setReady := func(node int, status, note string) {
		testbed.Must(t, b.patch(functions.VerbPatchStatus, functions.Nodes.Ref("", nodeName(node)),
			fmt.Sprintf(`{"status":{"conditions":[{"type":"Ready","status":%q,"message":%q}]}}`, status, note)))
	}
	setReady(2, "False", "")
	requests := b.serve()
	for i := range 2 {
		testbed.Must(t, b.file(nodeName(i), i, nil))
		b.awaitMessage(nodeName(i), "maxUnavailable is 1")
	}
	quiet(requests)

	// A wait that ends meanwhile, or whose watch opens late, looks once more.
	const heartbeats = 60
	for i := range heartbeats {
		setReady(i%2, "True", fmt.Sprint("heartbeat ", i))
	}
	calls := quiet(requests)
	if toObjects, events := writes(calls); len(calls) > heartbeats/4 || toObjects+events > 0 {
		t.Errorf("heartbeats caused %q", calls)
	}

	setReady(2, "True", "")
	b.awaitMessage(nodeName(0), "ready for maintenance")
	if cordoned := b.cordoned(); !slices.Equal(cordoned, []string{nodeName(0)}) {
		t.Errorf("the cordoned nodes are %v", cordoned)
	}
}

// seeding returns a cluster in memory, and a function that adds an object to it.
func seeding(t *testing.T) (*memory.Cluster, func(format string, args ...any)) {
	cluster := memory.New(time.Now)
	return cluster, func(format string, args ...any) {
		trees, err := objects.Read("the test", fmt.Appendf(nil, format, args...))
		testbed.Must(t, err)
		testbed.Must(t, cluster.Seed(t.Context(), new(objects.Catalog).Ref(trees[0]), trees[0]))
	}
}

func TestTheCordonOfAnAdmittedNodeDoesNotWakeTheQueue(t *testing.T) {
	cluster, seed := seeding(t)
	seed(`{apiVersion: %s, kind: MaintenanceOperatorConfig, metadata: {namespace: clusterfn, name: default}, spec: {maxParallelOperations: 2, maxUnavailable: 1}}`, api.Configs.APIVersion)
	for name, phase := range map[string]api.Phase{"admitted": api.Scheduled, "queued": api.Pending} {
		seed(`{apiVersion: v1, kind: Node, metadata: {name: %s}}`, name)
		seed(`{apiVersion: %s, kind: NodeMaintenance, metadata: {namespace: default, name: %s, finalizers: [%s]}, spec: {nodeName: %[2]s, requestorID: test},
  status: {conditions: [{type: Ready, status: "False", reason: %[4]s}]}}`, api.Requests.APIVersion, name, api.Finalizer, phase)
	}
	function, err := loaded.Load(nodemaintenance.Function(), config.New(nil, nil))
	testbed.Must(t, err)
	plan, err := function.Chore(api.Configs).Decide(t.Context(), reconcile.NewView(cluster, time.Now), api.Configs.Ref("clusterfn", "default"))
	testbed.Must(t, err)
	for name, want := range map[string]bool{"admitted": false, "queued": true} {
		cordon := functions.Hint{Ref: functions.Nodes.Ref("", name), Action: functions.Updated, Object: []byte(`{"spec": {"unschedulable": true}}`)}
		if got := plan.Wait.Matters(cordon); got != want {
			t.Errorf("the cordon of %s ends the wait: %t", name, got)
		}
	}
}

// With one read for each, admission took longer than a slow API server left it.
func TestAdmittingManyRequestsAtOnceReadsFewNodes(t *testing.T) {
	const count = 150
	cluster, seed := seeding(t)
	seed(`{apiVersion: %s, kind: MaintenanceOperatorConfig, metadata: {namespace: clusterfn, name: default}, spec: {maxParallelOperations: %d}}`, api.Configs.APIVersion, count)
	for i := range count {
		seed(`{apiVersion: v1, kind: Node, metadata: {name: %s, labels: {topology.kubernetes.io/zone: z%d}}}`, nodeName(i), i%3)
		seed(`{apiVersion: %s, kind: NodeMaintenance, metadata: {namespace: default, name: %s, finalizers: [%s]}, spec: {nodeName: %[2]s, requestorID: test},
  status: {conditions: [{type: Ready, status: "False", reason: Pending}]}}`, api.Requests.APIVersion, nodeName(i), api.Finalizer)
	}
	function, err := loaded.Load(nodemaintenance.Function(), config.New(map[string]string{"CLUSTERFN_MAX_PER_ZONE": "50"}, nil))
	testbed.Must(t, err)
	counted := &nodeReads{Client: cluster}
	plan, err := function.Chore(api.Configs).Decide(t.Context(), reconcile.NewView(counted, time.Now), api.Configs.Ref("clusterfn", "default"))
	if err != nil || len(plan.Changes) != count || counted.gets > 40 {
		t.Errorf("%d changes after %d reads of a Node: %v", len(plan.Changes), counted.gets, err)
	}
}

type nodeReads struct {
	kube.Client
	gets int
}

func (n *nodeReads) Get(ctx context.Context, ref functions.Ref) (functions.Object, error) {
	if ref.Kind == functions.Nodes {
		n.gets++
	}
	return n.Client.Get(ctx, ref)
}

// A live list can wait 100 ms for the API server's cache, and each admission reads the config three times.
func TestAConfigThatIsInPlaceIsNotListed(t *testing.T) {
	cluster, seed := seeding(t)
	seed(`{apiVersion: %s, kind: MaintenanceOperatorConfig, metadata: {namespace: clusterfn, name: default}, spec: {maxParallelOperations: 2}}`, api.Configs.APIVersion)
	for i := range 3 {
		seed(`{apiVersion: v1, kind: Node, metadata: {name: %s}}`, nodeName(i))
		seed(`{apiVersion: %s, kind: NodeMaintenance, metadata: {namespace: default, name: %s, finalizers: [%s]}, spec: {nodeName: %[2]s, requestorID: test}}`,
			api.Requests.APIVersion, nodeName(i), api.Finalizer)
	}
	function, err := loaded.Load(nodemaintenance.Function(), config.New(nil, nil))
	testbed.Must(t, err)
	plan, err := function.Chore(api.Configs).Decide(t.Context(), reconcile.NewView(noConfigList{cluster}, time.Now), api.Configs.Ref("clusterfn", "default"))
	testbed.Must(t, err)
	claims := slices.DeleteFunc(plan.Changes, func(change functions.Change) bool { return !strings.HasSuffix(change.Summary, "Claiming a slot") })
	if len(claims) != 2 {
		t.Errorf("%d requests claim a slot, want 2", len(claims))
	}
}

type noConfigList struct{ kube.Client }

func (n noConfigList) List(ctx context.Context, query functions.Query, token string) (kube.Page, error) {
	if query.Kind == api.Configs {
		return kube.Page{}, errors.New("the configs were listed")
	}
	return n.Client.List(ctx, query, token)
}
