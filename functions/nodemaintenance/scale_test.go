package nodemaintenance_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// fullLimits each let two of twenty nodes go at once.
var fullLimits = []string{
	"maxParallelOperations: 2, maxUnavailable: 5", "maxParallelOperations: 10%",
	"maxParallelOperations: 9, maxUnavailable: 2", "maxParallelOperations: 9, maxUnavailable: 10%",
}

func TestSlowFilingBehindAFullLimitListsNoNodes(t *testing.T) {
	testbed.SkipIfShort(t, "it waits many times for the function to go quiet")
	b := newBed(t)
	b.addNodes(20)
	requests := b.serve()
	for i := range 3 {
		testbed.Must(t, b.file(nodeName(i), i, nil))
	}
	for i, limits := range fullLimits {
		// The queue lists Nodes every 25 s while it watches them, so one quiet filing is proof.
		b.configure(limits)
		listed := true
		for try := 0; listed && try < 2; try++ {
			quiet(requests)
			name := nodeName(3 + 2*i + try)
			testbed.Must(t, b.file(name, 3+2*i+try, nil))
			b.awaitMessage(name, "Waiting for a slot: max")
			listed = slices.Contains(quiet(requests), "GET /api/v1/nodes")
		}
		if cordoned := b.cordoned(); listed || len(cordoned) != 2 {
			t.Errorf("under %s: Nodes listed: %t; cordoned: %v", limits, listed, cordoned)
		}
	}
}

func TestSlowFilingBehindALongQueueReadsOnePageOfIt(t *testing.T) {
	testbed.SkipIfShort(t, "it files 250 requests")
	b := newBed(t)
	b.addNodes(3)
	requests := b.serve()
	testbed.Must(t, b.file("working", 0, nil))
	b.awaitMessage("working", "ready for maintenance")
	for i := range kube.PageSize {
		testbed.Must(t, b.file(fmt.Sprint("waiting-", i), 1, nil))
	}
	b.awaitMessage(fmt.Sprint("waiting-", kube.PageSize-1), "Waiting for a slot")
	quiet(requests)

	testbed.Must(t, b.file("last", 2, nil))
	b.awaitMessage("last", "Waiting for a slot: maxParallelOperations is 1")
	lists := slices.DeleteFunc(quiet(requests), func(call string) bool { return !strings.HasSuffix(call, "/v1alpha1/nodemaintenances") })
	if len(lists) != 1 {
		t.Errorf("it took %q", lists)
	}
}

// The bytes are those of every answer to the function, uncompressed. The baseline is one whole
// list of the Nodes and one of the requests.
func BenchmarkQueueReads(b *testing.B) {
	const nodes, queued, limit, runs, megabyte = 2000, 1000, 20, 5, 1e6
	bed := newBed(b)
	bed.addNodesWithImages(nodes, 108) // That makes 14 KB of each.
	bed.configure(fmt.Sprintf("maxParallelOperations: 10%%, maxUnavailable: %d", limit))
	requests := bed.serve()
	name := func(i int) string { return "nvidia-operator-" + nodeName(i) }
	for i := range queued {
		testbed.Must(b, bed.file(name(i), i, &api.DrainSpec{}))
		if i < limit {
			bed.awaitMessage(name(i), "ready for maintenance")
		}
	}
	for i := limit; i < queued; i++ {
		bed.awaitMessage(name(i), "Waiting for a slot")
	}

	median := func(do func(run int)) float64 {
		var read []int64
		for run := range runs {
			quiet(requests)
			before := requests.BytesRead()
			do(run)
			quiet(requests)
			read = append(read, requests.BytesRead()-before)
		}
		slices.Sort(read)
		b.Log("bytes in each run:", read)
		return float64(read[runs/2]) / megabyte
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(func(run int) {
		testbed.Must(b, bed.file(name(queued+run), queued+run, &api.DrainSpec{}))
		bed.awaitMessage(name(queued+run), "Waiting for a slot")
	}), "MB/filing")
	b.ReportMetric(median(func(run int) {
		testbed.Must(b, bed.end(name(run)))
		bed.awaitMessage(name(limit+run), "ready for maintenance")
	}), "MB/release-and-admission")

	for _, kind := range []functions.Kind{functions.Nodes, api.Requests} {
		size := 0
		for page, err := range kube.Pages(b.Context(), bed.client, functions.Query{Kind: kind}) {
			testbed.Must(b, err)
			for _, item := range page.Items {
				size += len(item)
			}
		}
		b.ReportMetric(float64(size)/megabyte, "MB/list-of-"+kind.Resource)
	}
}
