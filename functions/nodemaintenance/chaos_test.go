package nodemaintenance_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

const (
	chaosNodes = 12
	chaosLimit = 3
	// Faults are paced by stored changes and not by the clock, so a slow machine gets as many as a fast one.
	changesPerFault = 8
	pingPeriod      = time.Second
)

// fleet is real processes. Unless they are standalone, they are behind one address, as behind a Knative Service.
type fleet struct {
	*bed
	binary, url string
	replicas    []atomic.Pointer[testbed.Process]
}

func newFleet(b *bed, replicaCount int) *fleet {
	f := &fleet{bed: b, binary: testbed.Build(b, "cmd/node-maintenance"), replicas: make([]atomic.Pointer[testbed.Process], replicaCount)}
	var turn atomic.Int64
	front := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			target, _ := url.Parse(f.replicas[int(turn.Add(1))%replicaCount].Load().URL)
			r.SetURL(target)
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	})
	b.Cleanup(front.Close)
	f.url = front.URL
	for i := range replicaCount {
		f.spawn(i)
	}
	return f
}

func (f *fleet) spawn(i int) {
	f.replicas[i].Store(f.Spawn(f.TB, f.binary, "CLUSTERFN_SELF_URL="+f.url))
}

// disturb kills one replica, or freezes it for a while.
func (f *fleet) disturb(random *rand.Rand) (killed bool) {
	i := random.IntN(len(f.replicas))
	victim := f.replicas[i].Load()
	if killed = random.IntN(2) == 0; killed {
		f.spawn(i)
		testbed.Must(f, victim.Kill())
		return true
	}
	testbed.Must(f, victim.Signal(syscall.SIGSTOP))
	time.Sleep(time.Duration(random.IntN(600)) * time.Millisecond)
	testbed.Must(f, victim.Signal(syscall.SIGCONT))
	return false
}

// checkHistory goes through every stored version of the requests and the nodes, and returns the most slots in use.
func checkHistory(history *testbed.History, maxPerZone int) (peak int, _ error) {
	requests, cordoned, zoneOf := map[string]*api.NodeMaintenance{}, map[string]bool{}, map[string]string{}
	for _, change := range history.InOrder() {
		name := change.Ref.Name
		if change.Ref.Kind == functions.Nodes {
			n, _ := functions.Decode[corev1.Node](change.Object)
			zoneOf[name] = n.Labels[corev1.LabelTopologyZone]
			if cordoned[name] = true; !n.Spec.Unschedulable {
				delete(cordoned, name)
			}
		} else if requests[name], _ = functions.Decode[api.NodeMaintenance](change.Object); change.Action == functions.Deleted {
			delete(requests, name)
		}
		busy := map[string]bool{}
		for _, r := range requests {
			switch node := r.Spec.NodeName; {
			case r.HoldsSlot() && busy[node]:
				return peak, fmt.Errorf("revision %d: two requests have %s", testbed.Revision(change), node)
			case r.Is(api.ConditionReady) && !cordoned[node]:
				return peak, fmt.Errorf("revision %d: %s is Ready on a schedulable node", testbed.Revision(change), r.Name)
			case r.HoldsSlot():
				busy[node] = true
			}
		}
		if peak = max(peak, len(busy)); peak > chaosLimit || len(cordoned) > chaosLimit {
			return peak, fmt.Errorf("revision %d: in maintenance %v, cordoned %v", testbed.Revision(change), busy, cordoned)
		}
		busyInZone := map[string]int{}
		for node := range busy {
			if busyInZone[zoneOf[node]]++; maxPerZone > 0 && busyInZone[zoneOf[node]] > maxPerZone {
				return peak, fmt.Errorf("revision %d: zone %q is over its limit, with %v in maintenance", testbed.Revision(change), zoneOf[node], busy)
			}
		}
	}
	return peak, nil
}

// splitIntoZones makes two zones of consecutive nodes. The queue goes by node name, so it then presses on one zone
// at a time.
func (b *bed) splitIntoZones() {
	b.each(chaosNodes, func(i int) error {
		zone := fmt.Sprint("zone-", 2*i/chaosNodes)
		return b.patch(functions.VerbPatch, functions.Nodes.Ref("", nodeName(i)), fmt.Sprintf(`{"metadata":{"labels":{%q:%q}}}`, corev1.LabelTopologyZone, zone))
	})
}

// live plays one request's owner and joiner. By its number, the owner leaves once admitted or at
// Ready, and a joiner comes before that, after it, or not at all.
func (b *bed) live(ctx context.Context, number int) error {
	name := fmt.Sprint("request-", number)
	ref := api.Requests.Ref(namespace, name)
	until := func(reached func(*api.NodeMaintenance) bool) error {
		return wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, func(context.Context) (bool, error) {
			r, err := b.read(name)
			return r == nil || reached(r), err
		})
	}
	ready := func(r *api.NodeMaintenance) bool { return r.Is(api.ConditionReady) }
	join := func(list string) error {
		if err := b.patch(functions.VerbPatch, ref, `{"spec":{"additionalRequestors":`+list+`}}`); kube.Code(err) != http.StatusNotFound {
			return err
		}
		return nil
	}
	err := b.file(name, number%chaosNodes, &api.DrainSpec{})
	switch number % 5 {
	case 0:
		err = cmp.Or(err, until((*api.NodeMaintenance).HoldsSlot), b.end(name))
	case 1:
		err = cmp.Or(err, join(`["nic"]`), until((*api.NodeMaintenance).HasFinalizer), b.end(name), until(ready), join("null"))
	case 2:
		err = cmp.Or(err, until(ready), b.end(name), join(`["nic"]`), until(ready), join("null"))
	default:
		err = cmp.Or(err, until(ready), b.end(name))
	}
	if err = cmp.Or(err, until(func(*api.NodeMaintenance) bool { return false })); err != nil {
		r, _ := b.read(name)
		return fmt.Errorf("%s: %w: %+v", name, err, r)
	}
	return nil
}

// chaos describes one run. Each round files a request for every node, and a maxPerZone of 0 is no limit.
type chaos struct {
	runtime                      loaded.Runtime
	replicas, rounds, maxPerZone int
}

func TestSlowFourReplicasUnderKillsAndFreezes(t *testing.T) {
	chaos{runtime: loaded.Knative, replicas: 4, rounds: 3, maxPerZone: 2}.run(t)
}

// Nothing pings these, so each kill must be made up for by the other replica, or by the sweep at a start.
func TestSlowTwoStandaloneReplicasUnderKillsAndFreezes(t *testing.T) {
	chaos{runtime: loaded.Standalone, replicas: 2, rounds: 2}.run(t)
}

func (c chaos) run(t *testing.T) {
	testbed.SkipIfShort(t, "it builds the function, and kills and freezes its replicas")
	b := newBed(t)
	b.Installed = testbed.Install(t, b.Cluster, b.Function.Function, map[string]string{
		"CLUSTERFN_RUNTIME": string(c.runtime), "CLUSTERFN_MAX_PER_ZONE": strconv.Itoa(c.maxPerZone),
	})
	b.addNodes(chaosNodes)
	b.addPods(chaosNodes, 3)
	b.configure(fmt.Sprint("maxParallelOperations: ", chaosLimit))
	stored := testbed.Record(t, b.Cluster, api.Requests, functions.Nodes)
	b.splitIntoZones()

	f := newFleet(b, c.replicas)
	if c.runtime == loaded.Knative {
		b.Feed(t, f.url)
		b.Feed(t, f.url) // Every event comes twice, and mostly to two replicas.
	}

	ctx, cancel := context.WithCancel(t.Context())
	var requestors sync.WaitGroup
	defer requestors.Wait()
	defer cancel()
	var open atomic.Int64
	for number := range chaosNodes * c.rounds {
		open.Add(1)
		requestors.Go(func() {
			defer open.Add(-1)
			if err := b.live(ctx, number); err != nil {
				t.Error(err)
			}
		})
	}
	random := rand.New(rand.NewPCG(1, 0)) //nolint:gosec // It must repeat.
	killed := map[bool]int{}
	if c.runtime == loaded.Knative { // A kill loses waits, which only a sweep makes up for.
		requestors.Go(func() {
			wait.UntilWithContext(ctx, func(ctx context.Context) { _, _ = source.Send(ctx, f.url, events.Ping(source.Name)) }, pingPeriod)
		})
	}
	for due := 0; open.Load() > 0; {
		killed[f.disturb(random)]++
		due += changesPerFault
		testbed.Eventually(t, func() error {
			if stored.Len() < due && open.Load() > 0 {
				return fmt.Errorf("the work has stopped, with %d requests open", open.Load())
			}
			return nil
		})
	}

	peak, err := checkHistory(stored, c.maxPerZone)
	t.Logf("%d kills, %d freezes, at most %d nodes at once", killed[true], killed[false], peak)
	if testbed.Must(t, err); peak < 2 {
		t.Error("no two nodes were ever in maintenance at once, so the limit was not tested")
	}
	if cordoned := b.cordoned(); cordoned != nil {
		t.Errorf("%v stay cordoned", cordoned)
	}
}
