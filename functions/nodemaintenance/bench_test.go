package nodemaintenance_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
)

// What NVIDIA's operator was recorded to take on two cores. The times are mostly its timers.
const (
	peerToReady = 16300 * time.Millisecond
	peerRollout = 71 * time.Second
	peerMiB     = 292
)

const podsPerNode = 10

func (b *bed) spawn(binary string) *testbed.Process {
	process := b.Spawn(b.TB, binary)
	b.Feed(b.TB, process.URL)
	return process
}

// bareLife makes a drained request's writes with no reads, events or decisions: the limit.
// It returns the time until Ready.
func (b *bed) bareLife(i int) (ready time.Duration, err error) {
	start, request, node := time.Now(), api.Requests.Ref(namespace, nodeName(i)), api.Nodes.Ref("", nodeName(i))
	patch := func(verb functions.Verb, ref functions.Ref, body string) {
		if err == nil {
			err = b.patch(verb, ref, body)
		}
	}
	report := func(reason string) {
		patch(functions.VerbPatchStatus, request, fmt.Sprintf(
			`{"status":{"conditions":[{"type":"Ready","status":"False","reason":%q,"message":"","lastTransitionTime":"2026-01-01T00:00:00Z"}]}}`, reason))
	}
	err = b.file(request.Name, i, &api.DrainSpec{})
	patch(functions.VerbPatch, request, `{"metadata":{"finalizers":["example.com/bare"]}}`)
	report("Claimed")
	report("Scheduled")
	patch(functions.VerbPatch, request, `{"metadata":{"annotations":{"recorded":"true"}}}`)
	patch(functions.VerbPatch, node, `{"spec":{"unschedulable":true}}`)
	report("Draining")
	var evictions errgroup.Group
	for p := range podsPerNode {
		evictions.Go(func() error {
			_, err := b.client.Write(b.Context(), kube.Request{Verb: functions.VerbEvict, Target: functions.Pods.Ref(namespace, podName(i, p))})
			return err
		})
	}
	if err == nil {
		err = evictions.Wait()
	}
	for left := 1; left > 0 && err == nil; time.Sleep(time.Millisecond) {
		var page kube.Page
		page, err = b.client.List(b.Context(), functions.Query{Kind: functions.Pods, Fields: "spec.nodeName=" + node.Name}, "")
		left = len(page.Items)
	}
	report("Ready")
	ready = time.Since(start)
	patch(functions.VerbPatch, request, `{"metadata":{"annotations":{"ready":"true"}}}`)
	if err == nil {
		err = b.end(request.Name)
	}
	report("Released")
	patch(functions.VerbPatch, node, `{"spec":{"unschedulable":null}}`)
	patch(functions.VerbPatch, request, `{"metadata":{"finalizers":null}}`)
	return ready, err
}

func (b *bed) medianOf(runs, nodes int, run func() time.Duration) time.Duration {
	var took []time.Duration
	for range runs {
		b.addPods(nodes, podsPerNode)
		took = append(took, run())
	}
	slices.Sort(took)
	return took[runs/2]
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func BenchmarkRequestToReady(b *testing.B) {
	const runs = 9
	binary, bed := testbed.Build(b, "cmd/node-maintenance"), newBed(b)
	bed.addNodes(1)
	bare := bed.medianOf(runs, 1, func() time.Duration {
		ready, err := bed.bareLife(0)
		testbed.Must(b, err)
		return ready
	})

	bed.addPods(1, podsPerNode)
	start := time.Now()
	bed.spawn(binary)
	started := time.Since(start)
	first, _ := bed.rollOut(1, &api.DrainSpec{})
	warm := bed.medianOf(runs, 1, func() time.Duration {
		ready, _ := bed.rollOut(1, &api.DrainSpec{})
		return ready
	})
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(warm), "ms-warm")
	b.ReportMetric(milliseconds(started+first), "ms-with-process-start")
	b.ReportMetric(milliseconds(bare), "ms-bare-writes")
	b.ReportMetric(float64(peerToReady)/float64(warm), "x-faster-than-peer-as-recorded")
}

func BenchmarkTwentyNodesFourAtATime(b *testing.B) {
	const nodes, parallel, runs = 20, 4, 5
	binary, bed := testbed.Build(b, "cmd/node-maintenance"), newBed(b)
	bed.addNodes(nodes)
	bed.configure(fmt.Sprint("maxParallelOperations: ", parallel))

	bare := bed.medianOf(runs, nodes, func() time.Duration {
		start := time.Now()
		var lives errgroup.Group
		lives.SetLimit(parallel)
		for i := range nodes {
			lives.Go(func() error { _, err := bed.bareLife(i); return err })
		}
		testbed.Must(b, lives.Wait())
		return time.Since(start)
	})

	bed.spawn(binary)
	bed.rollOut(1, nil)
	took := bed.medianOf(runs, nodes, func() time.Duration {
		_, gone := bed.rollOut(nodes, &api.DrainSpec{})
		return gone
	})
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took.Seconds(), "s-warm")
	b.ReportMetric(bare.Seconds(), "s-bare-writes")
	b.ReportMetric(float64(peerRollout)/float64(took), "x-faster-than-peer-as-recorded")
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
