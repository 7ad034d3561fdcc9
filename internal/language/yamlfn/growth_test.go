package yamlfn_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

func TestASweepOfTwoPagesReadsEachListOnceOrTwice(t *testing.T) {
	const subjects, namespaces = 300, 6
	cluster := testbed.Start(t)
	addNamespaces(t, cluster, namespaces)
	spread(t, cluster, subjects, subjects/namespaces, functions.ConfigMaps, `"metadata":{"name":"NAME","labels":{"subject":""}}`)
	f := serve(t, installText(t, cluster, `function: lists
for: {apiVersion: v1, kind: ConfigMap, selector: subject}
read:
  home: {apiVersion: v1, kind: Service, selector: {}}
  all: {apiVersion: v1, kind: Namespace, selector: {}}
children:
- when: ${home == [] && size(all) > 0 && object.metadata.name.endsWith('0')}
  apiVersion: v1
  kind: Secret
  metadata: {namespace: default, name: "${object.metadata.name}"}`))
	f.sweep(t)
	idle := f.sweep(t)
	// The second list of Secrets looks for those whose subject is gone.
	if home, all, children := ending(idle, "/services"), ending(idle, "/namespaces"), ending(idle, "/secrets"); home != namespaces || all != 2 || children != 2 {
		t.Errorf("there were %d lists of Services, %d of Namespaces and %d of Secrets:\n%s", home, all, children, strings.Join(idle, "\n"))
	}
}

func TestChangesThatNothingReadsCostAFewLists(t *testing.T) {
	cluster := testbed.Start(t)
	addNamespaces(t, cluster, 2)
	spread(t, cluster, 10, 5, functions.Deployments, workload)
	spread(t, cluster, 10, 5, functions.ConfigMaps, `"metadata":{"name":"NAME"},"data":{"a":"1"}`)
	f := serve(t, install(t, cluster, "catalog:restart-on-change"))
	f.sweep(t)
	var unread []functions.Ref
	for i := range 300 {
		unread = append(unread, functions.ConfigMaps.Ref(nth(i), "unread"))
	}
	if requests := f.hear(t, unread...); len(requests) >= 30 {
		t.Errorf("they cost %d requests:\n%s", len(requests), strings.Join(requests, "\n"))
	} else {
		t.Logf("they cost %d requests", len(requests))
	}

	// A workload that begins to read one is found through its own event, with no further list.
	deployment, settings := functions.Deployments.Ref(nth(0), nth(0)), functions.ConfigMaps.Ref(nth(0), "unread")
	create(t, cluster, settings, `"data":{"a":"1"}`)
	merge(t, cluster, functions.VerbPatch, deployment, `{"spec":{"template":{"spec":{"volumes":[{"name":"a","configMap":{"name":"unread"}}]}}}}`)
	f.hear(t, deployment)
	merge(t, cluster, functions.VerbPatch, settings, `{"data":{"a":"2"}}`)
	requests := f.hear(t, settings)
	if !slices.Contains(requests, "PATCH /apis/apps/v1/namespaces/object-0/deployments/object-0") || ending(requests, "/deployments") > 0 {
		t.Errorf("the change led to:\n%s", strings.Join(requests, "\n"))
	}
}

func TestABurstOnAComputedNamespaceCostsOneList(t *testing.T) {
	cluster := testbed.Start(t)
	addNamespaces(t, cluster, 3)
	f := serve(t, installText(t, cluster, `function: computed
for: {apiVersion: v1, kind: Namespace}
read: {settings: {apiVersion: v1, kind: ConfigMap, namespace: "${object.metadata.name}-system", name: "${object.metadata.name}", optional: true}}
patch: {metadata: {annotations: {found: "${string(settings != null)}"}}}`))
	var changed []functions.Ref
	for i := range 50 {
		changed = append(changed, functions.ConfigMaps.Ref("default", nth(i)))
	}
	if requests := f.hear(t, changed...); !slices.Equal(requests, []string{"GET /api/v1/namespaces"}) {
		t.Errorf("they cost:\n%s", strings.Join(requests, "\n"))
	}
}

func TestAHeartbeatCostsNoDecision(t *testing.T) {
	cluster, node := testbed.Start(t), functions.Nodes.Ref("", "n1")
	addNamespaces(t, cluster, 1)
	create(t, cluster, node, `"spec":{}`)
	create(t, cluster, functions.ServiceAccounts.Ref(nth(0), "default"), `"secrets":[]`)
	spread(t, cluster, 20, 20, functions.Pods,
		`"metadata":{"name":"NAME","labels":{"clusterfn.dev/node-labels":"true"}},"spec":{"nodeName":"n1","containers":[{"name":"a","image":"a"}]}`)
	f := serve(t, install(t, cluster, "catalog:node-labels"))
	f.sweep(t)
	var requests []string
	for beat := range 5 {
		merge(t, cluster, functions.VerbPatchStatus, node, fmt.Sprintf(`{"status":{"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":"2026-01-01T00:00:0%dZ"}]}}`, beat))
		requests = append(requests, f.hear(t, node)...)
	}
	if ending(requests, "/pods") != 1 || len(requests) != 6 {
		t.Errorf("five heartbeats cost:\n%s", strings.Join(requests, "\n"))
	}
	merge(t, cluster, functions.VerbPatch, node, `{"metadata":{"labels":{"topology.kubernetes.io/zone":"a"}}}`)
	if patches := strings.Count(strings.Join(f.hear(t, node), "\n"), "PATCH "); patches != 20 {
		t.Errorf("a new label led to %d patches", patches)
	}
}

func TestSlowAListPastTheLimitIsRefusedWhileItIsRead(t *testing.T) {
	testbed.SkipIfShort(t, "it stores 60 MiB")
	cluster := testbed.Start(t)
	addNamespaces(t, cluster, 20)
	writeEach(t, cluster, 120, functions.VerbCreate, functions.ConfigMaps, "default",
		`{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"NAME"},"data":{"a":"`+strings.Repeat(kibibyte, 512)+`"}}`)
	f := serve(t, installText(t, cluster, `function: reads-much
for: {apiVersion: v1, kind: Namespace}
read: {all: {apiVersion: v1, kind: ConfigMap, namespace: default, selector: {}}}
patch: {metadata: {annotations: {count: "${string(size(all))}"}}}`))
	summary, _ := f.Sweep(t, f.url)
	if read := f.requests.BytesRead() >> 20; summary.Held != summary.Objects || read >= 60 {
		t.Errorf("it read %d MiB, and held %d of %d", read, summary.Held, summary.Objects)
	}
}

func TestSlowALoopOfFiveThousandCostsLittleMoreThanItsWrites(t *testing.T) {
	testbed.SkipIfShort(t, "it makes 5,000 objects")
	const count = 5000
	cluster := testbed.Start(t)
	create(t, cluster, functions.ConfigMaps.Ref("default", "many"), `"data":{}`)
	f := serve(t, installText(t, cluster, `function: many
for: {apiVersion: v1, kind: ConfigMap, namespaces: [default]}
children:
- {id: all, forEach: {i: "${lists.range(5000)}"}, apiVersion: v1, kind: ServiceAccount, metadata: {name: "account-${i}"}}
patch: {metadata: {annotations: {made: "${string(size(children.all))}"}}}`))
	requests := f.hear(t, functions.ConfigMaps.Ref("default", "many"))
	subject, err := cluster.Client.Get(t.Context(), functions.ConfigMaps.Ref("default", "many"))
	testbed.Must(t, err)
	if made := kube.MetadataOf(subject).Annotations["made"]; made != fmt.Sprint(count) || len(requests) > 2*count {
		t.Errorf("%d requests made %s", len(requests), made)
	}
	t.Log(len(requests), "requests")
}

func TestLargeFamiliesTakeTurnsAndOneThatIsTooLargeIsHeld(t *testing.T) {
	cluster := testbed.Start(t)
	addNamespaces(t, cluster, 1)
	for name, count := range map[string]int{"a": 3, "b": 3, "c": 3, "too-large": 170} {
		create(t, cluster, functions.ConfigMaps.Ref(nth(0), name), fmt.Sprintf(`"data":{"count":"%d","text":%q}`, count, strings.Repeat(kibibyte, 100)))
	}
	f := serve(t, installText(t, cluster, `function: large
for: {apiVersion: v1, kind: ConfigMap, namespaces: [object-0]}
children:
- forEach: {i: "${lists.range(int(object.data.count))}"}
  apiVersion: v1
  kind: Secret
  metadata: {name: "${object.metadata.name}-${i}"}
  stringData: {text: "${object.data.text}"}`))
	summary, _ := f.Sweep(t, f.url)
	if summary.Changed != 3 || !slices.Equal(summary.Holds, []string{"ConfigMap/object-0/too-large (ExpressionTooCostly)"}) {
		t.Errorf("the sweep: %+v", summary)
	}
}
