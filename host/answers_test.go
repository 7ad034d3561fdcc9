package host_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

const update = "dev.knative.apiserver.ref.update"

func TestAnswers(t *testing.T) {
	f := newFixture(t)
	url, _ := f.serve(nil)
	f.requests.TakeStart(t)
	testbed.Must(t, errors.Join(f.create("a", ""), f.create("b", "")))
	about := func(kind, namespace, name string) http.Header {
		return binary(update, "Ce-Apiversion", "v1", "Ce-Kind", kind, "Ce-Namespace", namespace, "Ce-Name", name)
	}
	structured := http.Header{"Content-Type": {"application/cloudevents+json"}}
	deep := strings.Repeat("[", 1_000_000)

	for _, c := range []struct {
		name   string
		header http.Header
		body   string
		code   int
		calls  bool
	}{
		{"binary mode", about("ConfigMap", f.namespace, "a"), "{}", 200, true},
		{"structured mode, named only by its body", structured, fmt.Sprintf(`{"specversion":"1.0","id":"1","source":"s","type":%q,
			"data":{"apiVersion":"v1","kind":"ConfigMap","namespace":%q,"name":"b"}}`, update, f.namespace), 200, true},
		{"an object that is gone", about("ConfigMap", f.namespace, "gone"), "{}", 200, true},
		{"a name that looks like a query", about("ConfigMap", f.namespace, "a?watch=true"), "{}", 200, true},
		{"another kind", about("Pod", f.namespace, "a"), "{}", 200, false},
		{"another namespace", about("ConfigMap", "kube-system", "a"), "{}", 200, false},
		{"another type", binary("com.example.thing"), "", 200, false},
		{"not a CloudEvent", http.Header{"Content-Type": {"application/json"}}, "{}", 400, false},
		{"no id", binary(update, "Ce-Id", ""), "{}", 400, false},
		{"no name", binary(update), "{}", 400, false},
		{"no namespace", about("ConfigMap", "", "a"), "{}", 400, false},
		{"a name that is a path", about("ConfigMap", f.namespace, "../secrets/a"), "{}", 400, false},
		{"a long bad attribute", binary(update, "Ce-Time", strings.Repeat("x", 5000)), "{}", 400, false},
		{"deep nesting", binary(update), deep, 400, false},
		{"deep nesting, structured", structured, `{"specversion":"1.0","id":"1","source":"s","type":"t","data":` + deep, 400, false},
		{"over 4 MiB", about("ConfigMap", f.namespace, "a"), strings.Repeat(" ", 4<<20+1), 413, false},
		{"a wake, whose body is not read", binary(events.TypeWake), `{"notBefore":"2126-01-01T00:00:00Z","sweep":{"continue":"forged"}}`, 200, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			code, answer := request(t, http.MethodPost, url, c.header, strings.NewReader(c.body))
			if code != c.code || len(answer) > 512 || (code == http.StatusOK) != (answer == "") {
				t.Errorf("answered %d with %d bytes, want %d: %s", code, len(answer), c.code, answer)
			}
			f.AwaitIdle(t)
			if calls := f.requests.Take(); (len(calls) > 0) != c.calls {
				t.Errorf("API calls: %v", calls)
			}
		})
	}
	f.awaitStamped(2)
}

func TestAPassingFaultIsAnswered503AndARetryFinishesTheWork(t *testing.T) {
	f := newFixture(t)
	url, _ := f.serve(nil)
	testbed.Must(t, f.create("a", ""))
	f.interceptWith(func(*http.Request) (*http.Response, error) { return status(500, http.Header{}), nil })

	header := binary(update, "Ce-Apiversion", "v1", "Ce-Kind", "ConfigMap", "Ce-Namespace", f.namespace, "Ce-Name", "a")
	if code, answer := request(t, http.MethodPost, url, header, strings.NewReader("{}")); code != 503 || len(answer) > 512 {
		t.Errorf("answered %d with %d bytes", code, len(answer))
	}
	f.awaitLog(`"msg":"failed"`, 2)
	f.intercept.Store(nil)
	f.awaitStamped(1)
}

func TestAWriteThatIsRefusedOnceIsSentAgain(t *testing.T) {
	for name, refusal := range map[string]struct {
		code   int
		header http.Header
	}{
		"429 with Retry-After":                    {429, http.Header{"Retry-After": {"1"}}},
		"403 just before the API server is ready": {403, http.Header{}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			url, _ := f.serve(nil)
			testbed.Must(t, f.create("a", ""))
			var refused atomic.Bool
			f.interceptWith(func(r *http.Request) (*http.Response, error) {
				if r.Method == http.MethodPatch && strings.HasSuffix(r.URL.Path, "/a") && !refused.Swap(true) {
					return status(refusal.code, refusal.header), nil
				}
				return nil, nil
			})
			if code := f.send(url, "a"); code != 200 {
				t.Errorf("answered %d", code)
			}
			f.awaitStamped(1)
			if !refused.Load() || strings.Contains(f.log.String(), `"msg":"failed"`) {
				t.Errorf("want one refusal, and no failure:\n%s", f.log.String())
			}
		})
	}
}

func TestAMissingRightIsAnswered200WithOneWarning(t *testing.T) {
	f := newFixture(t)
	url, _ := f.serve(nil)
	testbed.Must(t, f.create("a", ""))
	f.interceptWith(func(r *http.Request) (*http.Response, error) {
		if r.Method == http.MethodPatch {
			return status(403, http.Header{}), nil
		}
		return nil, nil
	})
	for range 3 {
		if code := f.send(url, "a"); code != 200 {
			t.Errorf("answered %d", code)
		}
	}
	f.awaitLog(`"reason":"Forbidden"`, 1)
	list, err := testbed.Typed(f.Cluster).CoreV1().Events(f.namespace).List(t.Context(), metav1.ListOptions{})
	testbed.Must(t, err)
	if len(list.Items) != 1 {
		t.Fatalf("%d Events", len(list.Items))
	}
	if e := list.Items[0]; e.Type != "Warning" || e.Reason != "Forbidden" || e.InvolvedObject.Name != "a" || e.InvolvedObject.UID == "" ||
		!strings.Contains(e.Message, "clusterfn doctor") || len(e.Message) > 1024 {
		t.Errorf("the Event is %+v", e)
	}
}

func TestARefusalByAnAPIServerThatIsStartingLosesNothing(t *testing.T) {
	for name, readiness := range map[string]int{"no role is read yet": 403, "some roles are read": 500} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			url, _ := f.serve(nil)
			testbed.Must(t, errors.Join(f.create("by-event", ""), f.create("by-sweep", "")))
			f.interceptWith(func(r *http.Request) (*http.Response, error) {
				if r.URL.Path == "/readyz" {
					return status(readiness, http.Header{}), nil
				}
				return status(403, http.Header{}), nil
			})
			if code := f.send(url, "by-event"); code != 503 {
				t.Errorf("answered an event with %d", code)
			}
			if code, _ := source.Send(t.Context(), url, events.Ping("test")); code != 503 {
				t.Errorf("answered a ping with %d", code)
			}
			if t.Failed() {
				return
			}
			f.intercept.Store(nil)
			f.awaitStamped(2)
		})
	}
}

func TestLogsHealthAndMetrics(t *testing.T) {
	f := newFixture(t)
	url, _ := f.serve(nil)
	testbed.Must(t, errors.Join(f.create("a", ""), f.create("b", "")))
	header := binary(update, "Ce-Apiversion", "v1", "Ce-Kind", "ConfigMap", "Ce-Namespace", f.namespace, "Ce-Name", "a")
	request(t, http.MethodPost, url, header, strings.NewReader("{}"))
	f.awaitLog(fmt.Sprintf(`"msg":"changed","function":%q,"event":"id-1","object":"ConfigMap/%[1]s/a"`, f.namespace), 1)
	testbed.Ping(t, url)
	f.awaitLog(`"msg":"swept"`, 1)

	for _, route := range []string{"/health/readiness", "/health/liveness"} {
		if code, _ := request(t, http.MethodGet, url+route, http.Header{}, nil); code != 200 {
			t.Errorf("%s answered %d", route, code)
		}
	}
	_, metrics := request(t, http.MethodGet, url+"/metrics", http.Header{}, nil)
	for _, want := range []string{
		`clusterfn_events_total{code="200",function=%q,type="hint"} 1`, `clusterfn_changes_total{function=%q,result="made",verb="patch"} 2`,
		"clusterfn_sweep_repairs_total{function=%q} 1", "clusterfn_conflicts_total{function=%q} 0",
	} {
		if !strings.Contains(metrics, fmt.Sprintf(want, f.namespace)) {
			t.Errorf("no %s in:\n%s", want, metrics)
		}
	}
}

func TestASettledClusterCostsOnlyTheSummary(t *testing.T) {
	f := newFixture(t)
	url, _ := f.serve(nil)
	f.createMany(20, "")
	f.Sweep(t, url)
	f.AwaitIdle(t)
	f.requests.Take()

	summary, _ := f.Sweep(t, url)
	f.AwaitIdle(t)
	want := []string{"GET /api/v1/namespaces/clusterfn/configmaps/" + f.namespace + "-state", "GET /api/v1/namespaces/" + f.namespace + "/configmaps"}
	if got := f.requests.TakeWork(); !slices.Equal(got, want) || summary.String() != "20" {
		t.Errorf("swept %s with the requests %s", &summary, got)
	}
}
