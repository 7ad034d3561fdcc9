package host_test

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// service stands in for the route of a Knative Service.
type service struct {
	*httptest.Server
	target atomic.Pointer[url.URL]
	// open counts the requests in flight.
	open atomic.Int32
}

func newService(t *testing.T) *service {
	t.Helper()
	s := &service{}
	proxy := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(s.target.Load()) }, ErrorLog: log.New(io.Discard, "", 0)}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.open.Add(1)
		defer s.open.Add(-1)
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *service) routeTo(address string) {
	parsed, _ := url.Parse(address) // It is a test server's.
	s.target.Store(parsed)
}

func (s *service) settings() map[string]string { return map[string]string{"CLUSTERFN_SELF_URL": s.URL} }

func (s *service) awaitOpen(t *testing.T, want int32) {
	t.Helper()
	testbed.Eventually(t, func() error {
		if open := s.open.Load(); open != want {
			return fmt.Errorf("%d requests are open, not %d", open, want)
		}
		return nil
	})
}

func TestOneRequestIsOpenWhileKeysWaitAndNoneAfterwards(t *testing.T) {
	f, route := newFixture(t), newService(t)
	address, _ := f.serve(route.settings())
	route.routeTo(address)
	f.createMany(5, "gate")
	for i := range 5 {
		f.send(address, fmt.Sprint("c-", i))
	}
	route.awaitOpen(t, 1)
	testbed.Must(t, f.create("gate", "")) // No event is sent for it.
	f.awaitStamped(5)
	f.AwaitIdle(t)
	route.awaitOpen(t, 0)
}

func TestAStoppingProcessWakesTheNext(t *testing.T) {
	f, route := newFixture(t), newService(t)
	old, stopOld := f.serve(route.settings())
	successor, _ := f.serve(nil)
	f.requests.TakeStart(t)
	route.routeTo(successor)
	testbed.Must(t, f.create("a", "gate"))
	f.send(old, "a")
	stopOld()
	f.awaitSweeps(dispatch.CauseRestart, 1)
	testbed.Must(t, f.create("gate", ""))
	f.awaitLog(`"msg":"changed"`, 1)
}

func TestALaterRevisionTakesOverTheWaitsOfAnEarlier(t *testing.T) {
	f, route := newFixture(t), newService(t)
	testbed.Must(t, f.create("a", "gate"))
	t.Setenv("K_REVISION", "f-00009")
	old, _ := f.serve(route.settings())
	route.routeTo(old)
	route.awaitOpen(t, 1)

	later := &fixture{Installed: f.Installed, t: t, namespace: f.namespace}
	t.Setenv("K_REVISION", "f-00010")
	address, _ := later.serve(nil)
	route.routeTo(address)
	later.awaitSweeps("deploy", 2) // One as it starts, and one for the keep-alive.
	route.awaitOpen(t, 0)
	testbed.Must(t, f.create("gate", ""))
	const stamped = `/a","verb":"patch"`
	later.awaitLog(stamped, 1)
	if strings.Contains(f.log.String(), stamped) {
		t.Errorf("the earlier revision has worked on:\n%s", f.log.String())
	}
}

func TestReportModeKeepsNoPodAlive(t *testing.T) {
	f, route := newFixture(t), newService(t)
	address, stop := f.serve(map[string]string{"CLUSTERFN_MODE": "report", "CLUSTERFN_SELF_URL": route.URL})
	route.routeTo(address)
	testbed.Must(t, cmp.Or(f.create("a", "gate"), f.create("b", "")))
	f.send(address, "a")
	f.send(address, "b")
	f.awaitLog(`"msg":"would change"`, 1)
	f.AwaitIdle(t)
	stop()
	if route.open.Load() != 0 || f.stamped() != 0 {
		t.Errorf("%d requests are open, and %d are stamped", route.open.Load(), f.stamped())
	}
}

func TestAFightIsSlowedAndReportedButNotDropped(t *testing.T) {
	f := newFixture(t)
	address, _ := f.serve(nil)
	testbed.Must(t, f.create("a", ""))
	for !strings.Contains(f.log.String(), `"reason":"Contested"`) {
		_, err := f.Cluster.Client.Write(t.Context(), kube.Request{
			Verb: functions.VerbPatch, Target: f.hint("a").Ref, Body: []byte(`{"metadata":{"labels":null}}`),
		})
		testbed.Must(t, err)
		f.send(address, "a")
		if strings.Count(f.log.String(), `"msg":"changed"`) > 12 {
			t.Fatal("it fights at full speed")
		}
	}
	f.awaitStamped(1) // With no further event.
}
