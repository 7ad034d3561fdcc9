package host_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// standalone has a period so long that no test can pass by way of a ping.
var standalone = map[string]string{"CLUSTERFN_RUNTIME": "standalone", "CLUSTERFN_SWEEP_PERIOD": "24h"}

// asStandalone gives the fixture the role of that runtime.
func (f *fixture) asStandalone() *fixture {
	f.Installed = testbed.Install(f.t, f.Cluster, f.Function.Function, standalone)
	return f
}

// serveStandalone returns once the first sweep is over. A sweep that is asked for before then
// joins that one, and is not logged with its own cause.
func (f *fixture) serveStandalone() (url string, stop func()) {
	f.t.Helper()
	url, stop = f.serve(standalone)
	f.awaitSweeps(engine.CauseStart, 1)
	return url, stop
}

func (f *fixture) awaitSweeps(cause string, times int) {
	f.t.Helper()
	f.awaitLog(fmt.Sprintf(`"cause":%q`, cause), times)
}

func awaitMetric(t *testing.T, url, line string) {
	t.Helper()
	testbed.Eventually(t, func() error {
		if _, metrics := request(t, http.MethodGet, url+"/metrics", http.Header{}, nil); !strings.Contains(metrics, "\n"+line+"\n") {
			return fmt.Errorf("no %s in:\n%s", line, metrics)
		}
		return nil
	})
}

func isWatch(r *http.Request) bool { return r.URL.Query().Has("watch") }

func TestStandaloneSweepsAtStartAndThenWatches(t *testing.T) {
	f := newFixture(t).asStandalone()
	f.createMany(3, "")
	f.serveStandalone()
	f.awaitStamped(3)

	testbed.Must(t, f.create("waiting", "later"))
	f.awaitLog(`"msg":"waiting"`, 1)
	testbed.Must(t, f.create("later", ""))
	f.awaitStamped(5)
	if log := f.log.String(); strings.Contains(log, `"level":"WARN"`) || strings.Count(log, `"msg":"swept"`) != 1 {
		t.Errorf("want one sweep and no warning:\n%s", log)
	}
}

func TestStandaloneSweepsOnItsSchedule(t *testing.T) {
	f := newFixture(t).asStandalone()
	f.serve(map[string]string{"CLUSTERFN_RUNTIME": "Standalone", "CLUSTERFN_SWEEP_PERIOD": "1s"})
	f.awaitSweeps(engine.CausePing, 2)
}

func TestStandaloneMakesUpForAnExpiredWatch(t *testing.T) {
	f := newFixture(t).asStandalone()
	var first atomic.Bool
	expiry, stream := io.Pipe()
	f.interceptWith(func(r *http.Request) (*http.Response, error) {
		if isWatch(r) && strings.Contains(r.URL.Path, f.namespace) && first.CompareAndSwap(false, true) {
			return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: expiry}, nil
		}
		return nil, nil
	})
	url, _ := f.serveStandalone()
	testbed.Must(t, f.create("unseen", ""))
	fmt.Fprint(stream, `{"type": "ERROR", "object": {"kind": "Status", "code": 410, "reason": "Expired", "message": "too old resource version"}}`)
	f.awaitStamped(1)
	f.awaitSweeps(engine.CauseWatch, 1)
	testbed.Must(t, f.create("seen", ""))
	f.awaitStamped(2)
	awaitMetric(t, url, fmt.Sprintf(`clusterfn_broken_watches{function=%q} 0`, f.namespace))
}

func TestStandaloneWaitsForACRD(t *testing.T) {
	f := newFixture(t)
	group := f.namespace + ".example.com"
	lates, function := functions.Kind{APIVersion: group + "/v1", Name: "Late", Resource: "lates"}, f.Function.Function
	f.Declare = func(settings config.Settings) (functions.Declaration, error) {
		declared, err := function.Declare(settings)
		declared.Chores[0].Selector = "never-swept" // So only an event on the late kind can lead to the stamp.
		declared.Watches = []functions.Watch{{Kind: lates, Route: func(_ context.Context, _ functions.View, hint functions.Hint) ([]functions.Ref, error) {
			return []functions.Ref{functions.ConfigMaps.Ref(f.namespace, hint.Ref.Name)}, nil
		}}}
		return declared, err
	}
	url, _ := f.asStandalone().serveStandalone()
	awaitMetric(t, url, fmt.Sprintf(`clusterfn_broken_watches{function=%q} 1`, f.namespace))

	testbed.Must(t, f.Cluster.ApplyYAML(t.Context(), fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: lates.%s},
  spec: {group: %[1]s, scope: Cluster, names: {kind: Late, plural: lates},
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`, group)))
	f.awaitSweeps(engine.CauseWatch, 1)
	testbed.Must(t, f.create("c", ""))
	testbed.Must(t, f.Cluster.ApplyYAML(t.Context(), fmt.Sprintf(`{apiVersion: %s/v1, kind: Late, metadata: {name: c}}`, group)))
	f.awaitStamped(1)
}

func TestStandaloneStartsWhileTheAPIServerIsDown(t *testing.T) {
	f := newFixture(t).asStandalone()
	f.interceptWith(func(*http.Request) (*http.Response, error) { return nil, syscall.ECONNREFUSED })
	f.serve(standalone)
	f.awaitLog("a watch is down", 2)
	f.awaitLog(`"msg":"trouble"`, 1)
	testbed.Must(t, f.create("unseen", ""))

	f.intercept.Store(nil)
	f.awaitStamped(1)
	testbed.Must(t, f.create("afterwards", ""))
	f.awaitStamped(2)
}

func TestStandaloneOutlastsTheAPIServer(t *testing.T) {
	testbed.SkipIfShort(t, "it restarts a control plane of its own")
	f := newFixtureOn(t, testbed.Start(t)).asStandalone()
	f.serveStandalone()
	testbed.Must(t, f.create("waiting", "later"))
	f.awaitLog(`"msg":"waiting"`, 1)
	testbed.Must(t, f.Cluster.RestartAPIServer(func() { f.awaitLog("a watch is down", 2) }))
	testbed.Eventually(t, func() error { return f.create("later", "") })
	f.awaitStamped(2)
	f.awaitSweeps(engine.CauseWatch, 1)
	testbed.Must(t, f.create("afterwards", ""))
	f.awaitStamped(3)
}

func TestAStoppingReplicaHandsItsWorkToOneThatRuns(t *testing.T) {
	f := newFixture(t).asStandalone()
	_, stop := f.serveStandalone()

	// The other replica gets no events about the objects, so only the handover can tell it of the work.
	other := &fixture{Installed: f.Installed, t: t, namespace: f.namespace}
	var first atomic.Bool
	other.interceptWith(func(r *http.Request) (*http.Response, error) {
		if isWatch(r) && strings.Contains(r.URL.Path, f.namespace) && first.CompareAndSwap(false, true) {
			<-r.Context().Done()
			return nil, r.Context().Err()
		}
		return nil, nil
	})
	other.serveStandalone()

	testbed.Must(t, f.create("waiting", "later"))
	f.awaitLog(`"msg":"waiting"`, 1)
	stop()
	other.awaitSweeps(engine.CauseHandover, 1)
	testbed.Must(t, f.create("later", ""))
	other.awaitLog(`"msg":"changed"`, 1)
	if state, err := f.Function.Store(f.Cluster.Client).Read(t.Context()); err != nil || state.HandedOver != "" || strings.Contains(f.log.String(), "left to a sweep") {
		t.Errorf("the state is %+v (%v), and the log:\n%s", state, err, f.log.String())
	}
}

func TestStandaloneAnswersAResumeAndAProbeAtOnce(t *testing.T) {
	f := newFixture(t).asStandalone()
	testbed.Must(t, f.Function.Store(f.Cluster.Client).SetPaused(t.Context(), true))
	f.createMany(1, "")
	f.serveStandalone()
	testbed.Must(t, f.Function.Store(f.Cluster.Client).AnnounceProbe(t.Context(), "ours"))
	testbed.Eventually(t, func() error {
		if state, err := f.Function.Store(f.Cluster.Client).Read(t.Context()); state.ProbeSeen != "ours" {
			return fmt.Errorf("the state is %+v: %w", state, err)
		}
		return nil
	})
	if f.stamped() != 0 {
		t.Fatal("it wrote during a pause")
	}
	testbed.Must(t, f.Function.Store(f.Cluster.Client).SetPaused(t.Context(), false))
	f.awaitStamped(1)
}
