package host_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	cehttp "github.com/cloudevents/sdk-go/v2/protocol/http"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

func TestTheGaugesOutlastThePodThatSwept(t *testing.T) {
	f := newFixture(t)
	f.createMany(2, "never")
	url, stop := f.serve(nil)
	summary, _ := f.Sweep(t, url)
	_, metrics := request(t, http.MethodGet, url+"/metrics", http.Header{}, nil)
	if count := fmt.Sprintf("clusterfn_decision_seconds_count{function=%q} ", f.namespace); !strings.Contains(metrics, count) || strings.Contains(metrics, count+"0\n") {
		t.Errorf("no decision was timed:\n%s", metrics)
	}
	stop()
	testbed.Must(t, f.Function.Store(f.Cluster.Client).SetPaused(t.Context(), true))
	_, err := f.Function.Store(f.Cluster.Client).UpdateLedger(t.Context(), func(ledger *state.Ledger) { ledger.Brake(time.Now()) })
	testbed.Must(t, err)

	// The next pod cannot list, so it has no sweep of its own to tell of.
	f.interceptWith(func(r *http.Request) (*http.Response, error) {
		if strings.HasSuffix(r.URL.Path, "/configmaps") {
			return status(http.StatusServiceUnavailable, http.Header{}), nil
		}
		return nil, nil
	})
	url, _ = f.serve(nil)
	for name, value := range map[string]float64{
		"waiting_objects": 2, "held_objects": 0, "failed_objects": 0, "paused": 1, "braked": 1,
		"sweep_period_seconds": 600, "last_sweep_timestamp_seconds": float64(summary.Finished.Unix()),
	} {
		awaitMetric(t, url, fmt.Sprintf("clusterfn_%s{function=%q} %v", name, f.namespace, value))
	}
}

func TestASweepCountsAnObjectThatWaits(t *testing.T) {
	f := newFixture(t)
	url, _ := f.serve(nil)
	testbed.Must(t, f.create("waiting", "never"))
	f.send(url, "waiting")
	f.awaitLog(`"msg":"waiting"`, 2) // The event's pass, and one more once its watch is open.
	if summary, _ := f.Sweep(t, url); summary.String() != "1, 1 waiting" {
		t.Errorf("swept %s", &summary)
	}
}

func TestATraceReachesTheLogAndTheAPIServer(t *testing.T) {
	const id = "4bf92f3577b34da6a3ce929d0e0e4736"
	const parent = "00-" + id + "-00f067aa0ba902b7-01"
	for name, c := range map[string]struct {
		header, attribute, want string
	}{
		"in the header":              {header: parent, want: parent},
		"in the event":               {attribute: parent, want: parent},
		"the header's is another":    {header: "00-" + strings.Repeat("1", 32) + "-00f067aa0ba902b7-01", attribute: parent, want: parent},
		"the header's span is later": {header: parent, attribute: "00-" + id + "-1111111111111111-01", want: parent},
		"malformed":                  {attribute: "00-" + id + "-not a span"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			var mutex sync.Mutex
			var patches []string
			f.interceptWith(func(r *http.Request) (*http.Response, error) {
				mutex.Lock()
				defer mutex.Unlock()
				if r.Method == http.MethodPatch && strings.HasSuffix(r.URL.Path, "/waiting") {
					patches = append(patches, r.Header.Get("Traceparent"))
				}
				return nil, nil
			})
			url, _ := f.serve(nil)
			testbed.Must(t, f.create("waiting", "later"))
			e := events.FromHint("test", f.hint("waiting"))
			if c.attribute != "" {
				e.SetExtension("traceparent", c.attribute)
			}
			post, err := cehttp.NewHTTPRequestFromEvent(t.Context(), url, e)
			testbed.Must(t, err)
			post.Header.Set("Traceparent", c.header)
			answer, err := http.DefaultClient.Do(post)
			testbed.Must(t, err)
			testbed.Must(t, answer.Body.Close())

			testbed.Must(t, f.create("later", "")) // The event has been answered, so the patch comes after its request.
			f.awaitLog(`"msg":"changed"`, 1)
			mutex.Lock()
			defer mutex.Unlock()
			if !slices.Equal(patches, []string{c.want}) {
				t.Errorf("the API server got the traces %q, want %q", patches, c.want)
			}
			for line := range strings.Lines(f.log.String()) {
				if strings.Contains(line, `"object"`) && strings.Contains(line, `"trace_id":"`+id+`"`) != (c.want != "") {
					t.Errorf("want the trace %q in %s", c.want, line)
				}
			}
		})
	}
}
