package host_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

func (f *fixture) awaitBusyMarks(want int) {
	f.t.Helper()
	state := f.State()
	testbed.Eventually(f.t, func() error {
		stored, err := f.Cluster.Typed.CoreV1().ConfigMaps(state.Namespace).Get(f.t.Context(), state.Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		if got := strings.Count(fmt.Sprint(stored.Data), "busy."); got != want {
			return fmt.Errorf("want %d marks in %v", want, stored.Data)
		}
		return nil
	})
}

func TestTheNextProcessResumesTheWaitOfOneThatWasLost(t *testing.T) {
	f := newFixture(t)
	address, stop := f.serve(nil)
	testbed.Must(t, f.create("a", "gate"))
	f.send(address, "a")
	f.awaitBusyMarks(1)
	stop() // No replica is there to take its wake.

	testbed.Must(t, f.create("gate", ""))
	f.serve(nil)
	f.awaitStamped(2)
	f.awaitLog(`"cause":"restart"`, 1)
	f.awaitBusyMarks(0)
}

func TestAStartAfterFinishedWorkCostsOneRead(t *testing.T) {
	f := newFixture(t)
	address, stop := f.serve(nil)
	testbed.Must(t, f.create("a", "gate"))
	f.send(address, "a")
	f.awaitBusyMarks(1)
	testbed.Must(t, f.create("gate", ""))
	f.awaitStamped(1)
	f.awaitBusyMarks(0)
	stop()

	f.requests.Take()
	_, stop = f.serve(nil)
	requests := f.requests.TakeStart(t)
	stop()
	if requests = slices.Concat(requests, f.requests.Take()); len(requests) != 1 || !strings.HasPrefix(requests[0], http.MethodGet) {
		t.Errorf("it made the requests %q", requests)
	}
}
