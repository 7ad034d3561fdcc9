package host_test

import (
	"github.com/clusterfn/clusterfn/internal/control/dispatch"

	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

func TestTheMarkIsStoredBeforeUnfinishedWorkIsAnswered(t *testing.T) {
	f := newFixture(t)
	address, _ := f.serve(nil)
	testbed.Must(t, f.create("a", "gate"))
	code := f.send(address, "a")
	if start, err := f.Store(f.Cluster.Client).ReadStart(t.Context(), ""); code != http.StatusOK || len(start.Open) != 1 {
		t.Errorf("answered %d with the marks %v (%v)", code, start.Open, err)
	}
}

func TestTheMarksOfTheLastReleaseAreTakenUp(t *testing.T) {
	for _, key := range []string{"busy.1234", "handedOver", "openSweep"} {
		f := newFixture(t)
		testbed.Must(t, f.create("a", ""))
		testbed.Must(t, f.Cluster.ApplyYAML(t.Context(),
			fmt.Sprintf(`{apiVersion: v1, kind: ConfigMap, metadata: {namespace: clusterfn, name: %s}, data: {%s: "2026-01-01T00:00:00Z"}}`, f.State().Name, key)))
		_, stop := f.serve(nil)
		f.awaitSweeps(dispatch.CauseRestart, 1)
		stop()
		if start, err := f.Store(f.Cluster.Client).ReadStart(t.Context(), ""); f.stamped() != 1 || len(start.Open) > 0 {
			t.Errorf("%s: %d are stamped, and the marks are %v (%v)", key, f.stamped(), start.Open, err)
		}
	}
}

func TestTheNextProcessResumesTheWaitOfOneThatWasLost(t *testing.T) {
	f := newFixture(t)
	address, stop := f.serve(nil)
	testbed.Must(t, f.create("a", "gate"))
	f.send(address, "a")
	stop() // No replica is there to take over.

	testbed.Must(t, f.create("gate", ""))
	f.serve(nil)
	f.awaitStamped(2)
	f.awaitLog(`"cause":"restart"`, 1)
	f.AwaitIdle(t)
}

func TestAStartAfterFinishedWorkCostsOneRead(t *testing.T) {
	f := newFixture(t)
	address, stop := f.serve(nil)
	testbed.Must(t, f.create("a", "gate"))
	f.send(address, "a")
	testbed.Must(t, f.create("gate", ""))
	f.awaitStamped(1)
	f.AwaitIdle(t)
	stop()

	f.requests.Take()
	_, stop = f.serve(nil)
	requests := f.requests.TakeStart(t)
	stop()
	if requests = slices.Concat(requests, f.requests.Take()); len(requests) != 1 || !strings.HasPrefix(requests[0], http.MethodGet) {
		t.Errorf("it made the requests %q", requests)
	}
}
