package host_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/kube"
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
	f.awaitSweeps("start", 1)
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
	f.awaitSweeps(dispatch.CausePing, 2)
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
	f.awaitSweeps(dispatch.CauseWatch, 1)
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
	f.awaitSweeps(dispatch.CauseWatch, 1)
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

func TestSlowStandaloneOutlastsTheAPIServer(t *testing.T) {
	testbed.SkipIfShort(t, "it restarts a control plane of its own")
	f := newFixtureOn(t, testbed.Start(t)).asStandalone()
	f.serveStandalone()
	testbed.Must(t, f.create("waiting", "later"))
	f.awaitLog(`"msg":"waiting"`, 1)
	testbed.Must(t, f.Cluster.RestartAPIServer(func() { f.awaitLog("a watch is down", 2) }))
	testbed.Eventually(t, func() error { return f.create("later", "") })
	f.awaitStamped(2)
	f.awaitSweeps(dispatch.CauseWatch, 1)
	testbed.Must(t, f.create("afterwards", ""))
	f.awaitStamped(3)
}

// revoke takes away the function's rights in its namespace, and returns once that has effect.
func (f *fixture) revoke() {
	f.t.Helper()
	testbed.Must(f.t, kube.DeleteNow(f.t.Context(), f.Cluster.Client, functions.RoleBindings.Ref(f.namespace, "clusterfn-"+f.namespace)))
	client, err := kube.Connect(f.AsFunction, 1)
	testbed.Must(f.t, err)
	testbed.Eventually(f.t, func() error {
		if _, err := client.Get(f.t.Context(), f.hint("any").Ref); err == nil {
			return errors.New("it may still read")
		}
		return nil
	})
}

func TestStandaloneSweepsWhenItsRightsComeBack(t *testing.T) {
	f := newFixture(t).asStandalone()
	f.serveStandalone()
	f.revoke()
	testbed.Must(t, f.create("missed", ""))
	f.awaitLog(`"msg":"failed"`, 1)
	_, err := f.Cluster.Grant(t.Context(), f.Function)
	testbed.Must(t, err)
	f.awaitStamped(1)
	f.awaitSweeps("rights", 1)
}

func TestStandaloneHearsAgainAfterARestoreOfEtcd(t *testing.T) {
	f := newFixture(t).asStandalone()
	var first atomic.Bool
	beforeRestore, stream := io.Pipe()
	f.interceptWith(func(r *http.Request) (*http.Response, error) {
		if isWatch(r) && strings.Contains(r.URL.Path, f.namespace) && first.CompareAndSwap(false, true) {
			return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: beforeRestore}, nil
		}
		return nil, nil
	})
	f.serveStandalone()
	testbed.Must(t, f.create("unseen", ""))
	// The watch is now at a version that the real API server has yet to reach.
	fmt.Fprint(stream, `{"type": "BOOKMARK", "object": {"metadata": {"resourceVersion": "99999999"}}}`)
	testbed.Must(t, stream.Close())
	f.awaitStamped(1)
	testbed.Must(t, f.create("seen", ""))
	f.awaitStamped(2)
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
