package nodemaintenance_test

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/rest"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/internal/command/local"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// What NVIDIA's operator was recorded to take on two cores. The times are mostly its timers.
const (
	peerToReady = 16300 * time.Millisecond
	peerRollout = 71 * time.Second
	peerMiB     = 292
)

const podsPerNode = 10

// settling lets the function finish what follows a release, so that this does not slow the next contender.
const settling = 500 * time.Millisecond

func (b *bed) spawn(binary string) *testbed.Process {
	process := b.Spawn(b.TB, binary)
	b.Feed(b.TB, process.URL)
	return process
}

// fed delivers the function's events only during run, so that it leaves the requests of bareLife alone.
func (b *bed) fed(process *testbed.Process, run func()) {
	ctx, cancel := context.WithCancel(b.Context())
	stopped, err := local.Feed(ctx, b.AsSource, b.Watches, process.URL, slog.New(slog.DiscardHandler))
	testbed.Must(b, err)
	defer stopped()
	defer cancel()
	run()
	time.Sleep(settling)
	b.AwaitIdle(b.TB) // After a burst it has watches of its own.
}

// race gives each contender a turn in every round, on nodes with new pods, so that a busy spell of the
// machine slows all of them. It returns their median times, and the median of each round's ratio of the last
// contender's time to the first one's. A first round warms their caches, and does not count.
func (b *bed) race(rounds, nodes int, grace int64, contenders ...func() time.Duration) (medians []time.Duration, lead float64) {
	took := make([][]time.Duration, len(contenders))
	for range 1 + rounds {
		for i, run := range contenders {
			b.addPodsWithGrace(nodes, podsPerNode, grace)
			took[i] = append(took[i], run().Round(time.Millisecond))
		}
	}
	b.Logf("each contender's times: %v", took)
	for _, times := range took {
		medians = append(medians, slices.Sorted(slices.Values(times[1:]))[rounds/2])
	}
	var ratios []float64
	for round := 1; round <= rounds; round++ {
		ratios = append(ratios, float64(took[len(took)-1][round])/float64(took[0][round]))
	}
	slices.Sort(ratios)
	return medians, ratios[rounds/2]
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// No contender's time includes the uncordon. The pods go at once, which spares kubectl its polling.
func BenchmarkRequestToReady(b *testing.B) {
	const rounds = 9
	binary, bed := testbed.Build(b, "cmd/node-maintenance"), newBed(b)
	bed.addNodes(1)
	untilDrained := func(life func(int) (time.Duration, error)) func() time.Duration {
		return func() time.Duration {
			drained, err := life(0)
			testbed.Must(b, err)
			return drained
		}
	}
	untilReady := func(process *testbed.Process) (ready time.Duration) {
		bed.fed(process, func() { ready, _ = bed.rollOut(1, &api.DrainSpec{}) })
		return ready
	}
	fromProcessStart := func() time.Duration {
		start := time.Now()
		process := bed.Spawn(b, binary)
		started := time.Since(start)
		defer func() { testbed.Must(b, process.Terminate()) }()
		return started + untilReady(process)
	}
	running := bed.Spawn(b, binary)
	medians, lead := bed.race(rounds, 1, 0, func() time.Duration { return untilReady(running) }, fromProcessStart, untilDrained(bed.bareLife), untilDrained(bed.kubectl().life))
	warm, cold, bare, byKubectl := medians[0], medians[1], medians[2], medians[3]
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(warm), "ms-warm")
	b.ReportMetric(milliseconds(cold), "ms-with-process-start")
	b.ReportMetric(milliseconds(bare), "ms-bare-writes")
	b.ReportMetric(milliseconds(byKubectl), "ms-kubectl-drain")
	b.ReportMetric(lead, "x-faster-than-kubectl")
	b.ReportMetric(float64(peerToReady)/float64(warm), "x-faster-than-peer-as-recorded")
}

// kubectl looks for an evicted pod at once, and then every second within its own rate limit. So it does best
// if the eviction itself removes the pod.
func BenchmarkTwentyNodesFourAtATime(b *testing.B) {
	b.Run("pods-go-at-once", func(b *testing.B) { raceTwentyNodes(b, 0) })
	b.Run("kubelet-removes-pods", func(b *testing.B) { raceTwentyNodes(b, corev1.DefaultTerminationGracePeriodSeconds) })
}

// A slot is free only after the release, so every contender's time includes the uncordons.
func raceTwentyNodes(b *testing.B, grace int64) {
	const nodes, parallel, rounds = 20, 4, 5
	binary, bed := testbed.Build(b, "cmd/node-maintenance"), newBed(b)
	bed.addNodes(nodes)
	bed.configure(fmt.Sprint("maxParallelOperations: ", parallel))
	allNodes := func(life func(int) (time.Duration, error)) func() time.Duration {
		return func() time.Duration {
			start := time.Now()
			var lives errgroup.Group
			lives.SetLimit(parallel)
			for i := range nodes {
				lives.Go(func() error { _, err := life(i); return err })
			}
			testbed.Must(b, lives.Wait())
			return time.Since(start)
		}
	}
	process := bed.Spawn(b, binary)
	rollOut := func() (gone time.Duration) {
		bed.fed(process, func() { _, gone = bed.rollOut(nodes, &api.DrainSpec{}) })
		return gone
	}
	medians, lead := bed.race(rounds, nodes, grace, rollOut, allNodes(bed.bareLife), allNodes(bed.kubectl().life))
	ours, bare, byKubectl := medians[0], medians[1], medians[2]
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.Seconds(), "s-warm")
	b.ReportMetric(bare.Seconds(), "s-bare-writes")
	b.ReportMetric(byKubectl.Seconds(), "s-kubectl-drain")
	b.ReportMetric(lead, "x-faster-than-kubectl")
	b.ReportMetric(float64(peerRollout)/float64(ours), "x-faster-than-peer-as-recorded")
}

// Percentages make every admission list all nodes, which is the most that the function reads.
func BenchmarkMemoryAtAThousandNodes(b *testing.B) {
	const nodes = 1000
	binary, bed := testbed.Build(b, "cmd/node-maintenance"), newBed(b)
	bed.addNodes(nodes)
	bed.addPods(nodes, podsPerNode)
	bed.configure("maxParallelOperations: 1%, maxUnavailable: 5%")
	process := bed.spawn(binary)
	bed.rollOut(20, &api.DrainSpec{})
	bed.Sweep(b, process.URL)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(process.PeakMiB(b), "MiB-peak")
	b.ReportMetric(peerMiB, "MiB-peer-as-recorded")
}

// The function runs in this process here, where its calls can be counted.
func BenchmarkCalls(b *testing.B) {
	bed := newBed(b)
	bed.addNodes(200)
	bed.configure("maxParallelOperations: 4")
	requests := bed.serve()

	bed.rollOut(1, nil)
	toObjects, events := writes(quiet(requests))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(toObjects), "object-writes/life")
	b.ReportMetric(float64(events), "events/life")
	b.ReportMetric(peerWrites, "writes/life-peer-as-recorded")
	for _, count := range []int{20, 200} {
		bed.rollOut(count, nil)
		b.ReportMetric(float64(len(quiet(requests)))/float64(count), fmt.Sprintf("calls/request-of-%d", count))
	}
}

func BenchmarkManyRequestsOnASlowAPIServer(b *testing.B) {
	const count, delay = 150, 150 * time.Millisecond
	bed := newBed(b)
	bed.addNodes(count)
	bed.configure(fmt.Sprint("maxParallelOperations: ", count))
	bed.AsFunction = rest.CopyConfig(bed.AsFunction)
	bed.AsFunction.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return testbed.RoundTripFunc(func(r *http.Request) (*http.Response, error) {
			if r.Method == http.MethodGet {
				time.Sleep(delay)
			}
			return next.RoundTrip(r)
		})
	})
	bed.each(count, func(i int) error { return bed.file(nodeName(i), i, nil) })
	url, _ := bed.Serve(b)
	bed.Feed(b, url)
	start := time.Now()
	testbed.Ping(b, url)
	for i := range count {
		bed.awaitMessage(nodeName(i), "ready for maintenance")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(time.Since(start).Seconds(), "s-until-all-ready")
	b.ReportMetric(float64(time.Since(start))/float64(count*delay), "x-time-of-one-read-each")
}
