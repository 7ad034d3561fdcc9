package host_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

// These are the status of a source's Deployment: with an old pod beside the new one, or without.
const (
	rolling = `{observedGeneration: 1, replicas: 2, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}`
	rolled  = `{observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}`
)

// setSource stores the fixture's ApiServerSource and its Deployment, as Knative's controllers would.
func (f *fixture) setSource(adapterStatus string) {
	f.t.Helper()
	testbed.Must(f.t, f.Cluster.ApplyYAML(f.t.Context(), fmt.Sprintf(`
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: apiserversources.sources.knative.dev},
  spec: {group: sources.knative.dev, scope: Namespaced, names: {kind: ApiServerSource, plural: apiserversources},
    versions: [{name: v1, served: true, storage: true, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}
---
{apiVersion: sources.knative.dev/v1, kind: ApiServerSource, metadata: {namespace: clusterfn, name: %s, labels: {clusterfn.dev/function: %[1]s}},
  status: {observedGeneration: 1, conditions: [{type: Ready, status: "True"}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: clusterfn, name: %[1]s-adapter, labels: {eventing.knative.dev/sourceName: %[1]s}},
  spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}, status: %s}`, f.namespace, adapterStatus)))
}

func TestSlowANewRevisionSweepsAtOnceAndAgainWhenItsSourceHasRolled(t *testing.T) {
	testbed.SkipIfShort(t, "it waits for a source to be steady")
	f := newFixture(t)
	f.setSource(rolling)
	testbed.Must(t, f.create("existing", ""))
	t.Setenv("K_REVISION", "f-00001")
	_, stop := f.serve(nil)
	f.awaitSweeps("deploy", 1)
	f.awaitStamped(1)

	testbed.Must(t, f.create("lost-in-the-roll", ""))
	time.Sleep(12 * time.Second) // Longer than a steady source would be followed.
	f.setSource(rolled)
	f.awaitStamped(2)
	f.AwaitIdle(t)
	stop()

	// The next process finds it all as it was. A forged namespace is no reason to sweep either.
	address, _ := f.serve(nil)
	code, err := source.Send(t.Context(), address, events.FromHint("test", functions.Hint{Ref: functions.Namespaces.Ref("", "forged"), Action: functions.Added}))
	f.AwaitIdle(t)
	if log := f.log.String(); code != http.StatusOK || strings.Count(log, `"msg":"swept"`) != 2 || strings.Contains(log, `"level":"WARN"`) {
		t.Errorf("answered %d (%v); want two sweeps and no warning:\n%s", code, err, log)
	}
}

func TestAnEarlierRevisionSweepsOnlyIfTheLaterIsGone(t *testing.T) {
	f := newFixture(t)
	testbed.Must(t, f.create("a", ""))
	testbed.Must(t, f.Store(f.Cluster.Client).NoteDeployed(t.Context(), state.Stamp{Revision: "f-00007", At: time.Now()}))
	testbed.Must(t, f.Cluster.ApplyYAML(t.Context(), `
{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: clusterfn, name: later, labels: {serving.knative.dev/revision: f-00007}},
  spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}`))
	t.Setenv("K_REVISION", "f-00001")
	_, stop := f.serve(nil)
	for sent := f.requests.TakeStart(t); len(sent) < 2; {
		sent = append(sent, f.requests.TakeStart(t)...)
	}
	time.Sleep(time.Second) // A sweep would have begun by now.
	stop()
	if f.stamped() != 0 {
		t.Fatal("it swept beside a later revision")
	}

	// The Service has been deleted, and made again.
	testbed.Must(t, kube.DeleteNow(t.Context(), f.Cluster.Client, functions.Deployments.Ref("clusterfn", "later")))
	f.serve(nil)
	f.awaitStamped(1)
}

func TestAfterABurstAnEventDoesNotWaitForTheSource(t *testing.T) {
	f := newFixture(t)
	address, _ := f.serve(nil)
	f.createMany(200, "")
	for i := 0; !strings.Contains(f.log.String(), `"cause":"burst"`); i++ {
		f.send(address, fmt.Sprint("c-", i%200))
	}
	testbed.Must(t, f.create("behind-the-burst", "")) // Its event never comes.
	f.awaitStamped(201)

	f.AwaitIdle(t)
	testbed.Must(t, f.create("afterwards", ""))
	f.send(address, "afterwards")
	f.awaitStamped(202)
}

func TestTheEventsOfItsOwnWritesBringNoSweep(t *testing.T) {
	const objects = 100
	f := newFixture(t)
	address, _ := f.serve(nil)
	f.createMany(objects, "")
	f.Sweep(t, address)
	for i := range objects {
		f.send(address, fmt.Sprint("c-", i))
	}
	f.AwaitIdle(t)
	if sweeps := strings.Count(f.log.String(), `"msg":"swept"`); sweeps != 1 {
		t.Errorf("there were %d sweeps", sweeps)
	}
}
