package host_test

import (
	"cmp"
	"context"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

const waiting = `"msg":"waiting"`

func TestAWakeWatchesForWhatThePlanAwaits(t *testing.T) {
	f := newFixture(t)
	address, _ := f.serve(nil)
	testbed.Must(t, f.create("a", "gate"))
	if code := f.send(address, "a"); code != http.StatusOK {
		t.Fatalf("answered %d", code)
	}
	f.awaitLog(waiting, 3)
	testbed.Must(t, f.create("gate", "")) // No event is sent for it.
	f.awaitStamped(1)
}

func TestAWakeWhoseCallerHasGonePostsItsSuccessor(t *testing.T) {
	f := newFixture(t)
	address, _ := f.serve(nil)
	testbed.Must(t, f.create("a", "gate"))
	wake, err := engine.Wake{Keys: []events.Key{events.KeyOf(f.hint("a").Ref)}}.Event("test")
	testbed.Must(t, err)
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	go func() { _, _ = source.Send(ctx, address, wake) }()
	f.awaitLog(waiting, 2)
	hangUp()
	f.awaitLog(waiting, 4)
	testbed.Must(t, f.create("gate", ""))
	f.awaitStamped(1)
}

func TestAStoppingReplicaHandsItsWakeOnAndStaysForTheAnswer(t *testing.T) {
	f := newFixture(t)
	var current atomic.Pointer[url.URL]
	service := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(current.Load()) }})
	t.Cleanup(service.Close)
	route := func(address string) {
		parsed, err := url.Parse(address)
		testbed.Must(t, err)
		current.Store(parsed)
	}
	old, stopOld := f.serve(map[string]string{"CLUSTERFN_SELF_URL": service.URL})
	successor, _ := f.serve(nil)
	route(old)
	testbed.Must(t, f.create("a", "gate"))
	f.send(old, "a")
	f.awaitLog(waiting, 3)

	route(successor)
	stopped := make(chan struct{})
	go func() { stopOld(); close(stopped) }()
	f.awaitLog(waiting, 5)
	select {
	case <-stopped:
		t.Fatal("it left while its wake was unanswered, which makes Knative cancel that wake")
	default:
	}
	testbed.Must(t, f.create("gate", ""))
	f.awaitStamped(1)
	<-stopped
}

func TestReportModePostsNoWake(t *testing.T) {
	f := newFixture(t)
	var wakes atomic.Int32
	service := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { wakes.Add(1) }))
	t.Cleanup(service.Close)
	address, stop := f.serve(map[string]string{"CLUSTERFN_MODE": "report", "CLUSTERFN_SELF_URL": service.URL})
	testbed.Must(t, cmp.Or(f.create("a", "gate"), f.create("b", "")))
	f.send(address, "a")
	f.send(address, "b")
	stop()
	if f.awaitLog(`"msg":"would change"`, 1); wakes.Load() != 0 || f.stamped() != 0 {
		t.Errorf("%d wakes, %d stamped", wakes.Load(), f.stamped())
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
