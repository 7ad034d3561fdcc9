package doctor_test

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/clusterfn/clusterfn/internal/control/knative"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/annotatepv"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/command/doctor"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

// eventPath is what Knative would make of annotate-pv's manifests, as far as a probe reads it.
const eventPath = `
{apiVersion: serving.knative.dev/v1, kind: Service, metadata: {namespace: clusterfn, name: annotate-pv},
  spec: {template: {spec: {containers: [{name: function}]}}}}
---
{apiVersion: eventing.knative.dev/v1, kind: Trigger, metadata: {namespace: clusterfn, name: annotate-pv}, spec: {broker: annotate-pv}}
---
{apiVersion: sources.knative.dev/v1, kind: ApiServerSource, metadata: {namespace: clusterfn, name: annotate-pv},
  spec: {sink: {ref: {kind: Broker, name: annotate-pv}}, ceOverrides: {extensions: {clusterfn: annotate-pv}}},
  status: {sinkUri: "http://broker-ingress.knative-eventing.svc.cluster.local/clusterfn/annotate-pv"}}
---
{apiVersion: v1, kind: Pod, metadata: {namespace: clusterfn, name: source, labels: {eventing.knative.dev/sourceName: annotate-pv}},
  spec: {serviceAccountName: annotate-pv, containers: [{name: receive-adapter, image: adapter}]},
  status: {conditions: [{type: Ready, status: "True"}]}}`

const brokerPath = "/api/v1/namespaces/knative-eventing/services/http:broker-ingress:80/proxy/clusterfn/annotate-pv"

// scenario plays the Broker behind the API server's proxy, and the log of the source's pod.
type scenario struct {
	// delivers says that the Broker passes the event on. It then answers with code, or never if that is 0.
	delivers bool
	code     int
	// proxyRefuses has the API server answer in the Broker's place.
	proxyRefuses bool
	log          string
	objects      string
	deleted      functions.Ref

	check  string
	status doctor.Status
	detail string
}

func dropped(ago time.Duration) string {
	return fmt.Sprintf(`{"level":"error","ts":%q,"msg":"failed to send cloudevent","error":"500: "}`+"\nnot JSON\n", time.Now().Add(-ago).UTC().Format("2006-01-02T15:04:05.000Z0700"))
}

func withoutEndpoints(service string) string {
	return fmt.Sprintf(`{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4,
  metadata: {namespace: knative-eventing, name: slice, labels: {kubernetes.io/service-name: %s}}, endpoints: []}`, service)
}

func TestAProbeSaysWhereAnEventStops(t *testing.T) {
	cluster := testbed.Start(t)
	testbed.Must(t, cluster.ApplyFiles(t.Context(), "../../../cmd/clusterfn/testdata/fixtures/knative.yaml"))
	installed := testbed.Install(t, cluster, annotatepv.Function(), nil)
	function, _ := installed.Serve(t)
	const probe, sends = "probe", "events from annotate-pv"
	for name, s := range map[string]scenario{
		"a healthy path":           {delivers: true, code: 202, check: probe, status: doctor.OK, detail: "reached the function in "},
		"a failing subscriber":     {delivers: true, code: 500, check: probe, status: doctor.Failed, detail: "but the Broker annotate-pv answered 500"},
		"a slow subscriber":        {delivers: true, check: probe, status: doctor.Failed, detail: "had not answered"},
		"a Broker that refuses":    {code: 404, check: probe, status: doctor.Failed, detail: "stops at the Broker annotate-pv, which answered 404"},
		"no channel":               {code: 500, objects: withoutEndpoints("imc-dispatcher"), check: probe, status: doctor.Failed, detail: "stops at the Broker's channel"},
		"no ingress":               {proxyRefuses: true, objects: withoutEndpoints("broker-ingress"), check: probe, status: doctor.Failed, detail: "stops at the Broker's ingress"},
		"no Trigger":               {code: 500, deleted: knative.Triggers.Ref("clusterfn", "annotate-pv"), check: probe, status: doctor.Failed, detail: "which has no Trigger annotate-pv"},
		"no pod of the source":     {deleted: functions.Pods.Ref("clusterfn", "source"), check: probe, status: doctor.Failed, detail: "stops at the ApiServerSource annotate-pv"},
		"no way to the function":   {code: 500, check: probe, status: doctor.Failed, detail: "could not hand it to the function (waited "},
		"no right to the proxy":    {proxyRefuses: true, delivers: true, check: probe, status: doctor.OK, detail: "A PingSource sent it"},
		"a source that is failing": {code: 500, log: dropped(time.Second), check: sends, status: doctor.Failed, detail: "its log has 1 dropped"},
		"a source that has failed": {code: 500, log: dropped(5 * time.Minute), check: sends, status: doctor.Noted, detail: "the last 5m"},
	} {
		t.Run(name, func(t *testing.T) {
			testbed.Must(t, cluster.EnsureNamespace(t.Context(), "knative-eventing"))
			testbed.Must(t, testbed.Typed(cluster).DiscoveryV1().EndpointSlices("knative-eventing").DeleteCollection(t.Context(), metav1.DeleteOptions{}, metav1.ListOptions{}))
			testbed.Must(t, cluster.ApplyYAML(t.Context(), eventPath+"\n---\n"+s.objects))
			if s.deleted.Name != "" {
				testbed.Must(t, kube.DeleteNow(t.Context(), cluster.Client, s.deleted))
			}
			connection := rest.CopyConfig(cluster.Admin)
			connection.Wrap(func(next http.RoundTripper) http.RoundTripper { return s.transport(t, installed, function, next) })
			api, err := deployed.Connect(connection, "test")
			testbed.Must(t, err)

			results, err := doctor.Examine(t.Context(), api, doctor.Request{Namespace: "clusterfn", Functions: []functions.Function{annotatepv.Function()}, Probe: true})
			testbed.Must(t, err)
			results = slices.DeleteFunc(results, func(r doctor.Result) bool { return r.Check != s.check })
			if len(results) != 1 || results[0].Status != s.status || !strings.Contains(results[0].Detail, s.detail) {
				t.Errorf("got %+v, want %s: %s", results, s.status, s.detail)
			}
			stored, err := installed.Function.Store(api).Read(t.Context())
			testbed.Must(t, err)
			pings, err := functions.Keys(t.Context(), api.View(), functions.Query{Kind: knative.PingSources})
			if testbed.Must(t, err); stored != (state.State{}) || len(pings) > 0 {
				t.Errorf("it left %+v and %v", stored, pings)
			}
		})
	}
}

func (s scenario) transport(t *testing.T, installed *testbed.Installed, function string, next http.RoundTripper) testbed.RoundTripFunc {
	respond := func(code int, contentType, body string) (*http.Response, error) {
		return &http.Response{StatusCode: code, Header: http.Header{"Content-Type": {contentType}}, Body: io.NopCloser(strings.NewReader(body))}, nil
	}
	deliver := func(r *http.Request, id string) {
		if s.delivers {
			probe := events.Ping("test")
			probe.SetExtension(knative.ProbeExtension, id)
			if err := source.Post(r.Context(), function, probe); err != nil {
				t.Error(err)
			}
		}
	}
	return func(r *http.Request) (*http.Response, error) {
		switch {
		case strings.HasSuffix(r.URL.Path, "/pods/source/log"):
			return respond(http.StatusOK, "text/plain", s.log)
		case r.URL.Path == brokerPath && s.proxyRefuses:
			return respond(http.StatusForbidden, "application/json", `{"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": 403}`)
		case r.URL.Path == brokerPath && r.URL.RawQuery != "": // Knative takes a query for part of the Broker's name.
			return respond(http.StatusNotFound, "text/plain", "")
		case r.URL.Path == brokerPath:
			if r.Header.Get("Ce-Clusterfn") != "annotate-pv" || r.Header.Get("Ce-Kind") != "PersistentVolume" {
				t.Errorf("the Trigger would not pass %v", r.Header)
			}
			if deliver(r, r.Header.Get("Ce-"+knative.ProbeExtension)); s.code == 0 {
				<-r.Context().Done()
				return nil, r.Context().Err()
			}
			return respond(s.code, "text/plain", "")
		case r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/pingsources"):
			state, err := installed.Function.Store(installed.Cluster.Client).Read(r.Context())
			if err != nil {
				return nil, err
			}
			deliver(r, state.Probe)
		}
		return next.RoundTrip(r)
	}
}
