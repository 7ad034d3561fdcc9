package yamlfn_test

import (
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

// served is a function whose requests are counted.
type served struct {
	*testbed.Installed
	url      string
	requests *testbed.Requests
}

func serve(t *testing.T, installed *testbed.Installed) served {
	t.Helper()
	url, requests := installed.Serve(t)
	return served{installed, url, requests}
}

// work returns the requests since the last call, but for those to the function's own ConfigMap.
func (s served) work() []string {
	return slices.DeleteFunc(s.requests.Take(), func(request string) bool { return strings.HasSuffix(request, s.State().Name) })
}

func (s served) sweep(t *testing.T) []string {
	t.Helper()
	s.work()
	if summary, _ := s.Sweep(t, s.url); summary.Failed+summary.Held > 0 {
		t.Fatalf("the sweep: %+v", summary)
	}
	return s.work()
}

// hear returns the requests that some updates lead to.
func (s served) hear(t *testing.T, refs ...functions.Ref) []string {
	t.Helper()
	s.work()
	for _, ref := range refs {
		testbed.Must(t, source.Post(t.Context(), s.url, events.FromHint("test", functions.Hint{Ref: ref, Action: functions.Updated})))
	}
	s.AwaitIdle(t)
	return s.work()
}

func ending(requests []string, suffix string) int {
	return len(slices.DeleteFunc(slices.Clone(requests), func(request string) bool { return !strings.HasSuffix(request, suffix) }))
}

func merge(t *testing.T, cluster *sandbox.Cluster, verb functions.Verb, target functions.Ref, body string) {
	t.Helper()
	_, err := cluster.Client.Write(t.Context(), kube.Request{Verb: verb, Target: target, Body: []byte(body)})
	testbed.Must(t, err)
}

func TestANamespaceOnItsWayOutCostsItsCopyNoRemovalAndNoWarning(t *testing.T) {
	cluster := testbed.Start(t)
	addNamespaces(t, cluster, 2)
	f := serve(t, install(t, cluster, "catalog:mirror"))
	writeEach(t, cluster, 1, functions.VerbApply, functions.Secrets, "clusterfn", `{"apiVersion":"v1","kind":"Secret",`+mirrored("object-*", "a")+`}`)
	f.sweep(t)
	testbed.Must(t, testbed.Typed(cluster).CoreV1().Namespaces().Delete(t.Context(), nth(1), metav1.DeleteOptions{}))
	if requests := strings.Join(f.sweep(t), "\n"); strings.Contains(requests, "DELETE") {
		t.Errorf("the sweep sent:\n%s", requests)
	}
	// As the namespace's controller would. The sweep fails the test if it has a failure or a hold.
	testbed.Must(t, kube.DeleteNow(t.Context(), cluster.Client, functions.Secrets.Ref(nth(1), nth(0))))
	if requests := f.sweep(t); !slices.Contains(requests, "POST /api/v1/namespaces/object-1/secrets") {
		t.Errorf("the sweep sent %v", requests)
	}
}

func TestAChildThatIsNowMadeOnceIsNoLongerPruned(t *testing.T) {
	cluster := testbed.Start(t)
	addNamespaces(t, cluster, 1)
	const file = `function: made
for: {apiVersion: v1, kind: Namespace, selector: "kubernetes.io/metadata.name=object-0,!done"}
children:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: kept}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: theirs}`
	serve(t, installText(t, cluster, file+"}")).sweep(t)
	edited := serve(t, installText(t, cluster, file+", keep: once}"))
	edited.sweep(t)
	merge(t, cluster, functions.VerbPatch, functions.Namespaces.Ref("", nth(0)), `{"metadata":{"labels":{"done":""}}}`)
	edited.sweep(t)
	left, err := testbed.Typed(cluster).CoreV1().ConfigMaps(nth(0)).List(t.Context(), metav1.ListOptions{})
	if testbed.Must(t, err); len(left.Items) != 1 || left.Items[0].Name != "theirs" || left.Items[0].OwnerReferences != nil {
		t.Errorf("these are left: %+v", left.Items)
	}
}
