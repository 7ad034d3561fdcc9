package yamlfn_test

import (
	"bytes"
	"strconv"
	"strings"
	"testing"

	"k8s.io/client-go/kubernetes"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

const (
	teamNamespace = `{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"NAME","labels":{"team":"true"}}}`
	teamsFile     = "testdata/teams.fn.yaml"
)

// requestsServed returns the API server's own count of the requests for the kinds that the function touches.
func requestsServed(b *testing.B, cluster *sandbox.Cluster) (total float64) {
	client, err := kubernetes.NewForConfig(cluster.Admin)
	testbed.Must(b, err)
	metrics, err := client.RESTClient().Get().AbsPath("/metrics").DoRaw(b.Context())
	testbed.Must(b, err)
	for line := range bytes.Lines(metrics) {
		text := strings.TrimSpace(string(line))
		for _, resource := range []string{"namespaces", "secrets", "configmaps", "persistentvolumeclaims", "events"} {
			if strings.HasPrefix(text, "apiserver_request_total{") && strings.Contains(text, `resource="`+resource+`"`) && !strings.Contains(text, `verb="WATCH"`) {
				count, err := strconv.ParseFloat(text[strings.LastIndex(text, " ")+1:], 64)
				testbed.Must(b, err)
				total += count
			}
		}
	}
	return total
}

// The baseline is the last release with no brake. A fixed cost weighs most in a small sweep.
func BenchmarkRequestsOfASweepThatRemovesNothing(b *testing.B) {
	released, present := testbed.BuildAt(b, testbed.UnbrakedRelease, "cmd/yaml-function"), testbed.Build(b, "cmd/yaml-function")
	for _, count := range []int{1, 1000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			cluster := testbed.Start(b)
			writeEach(b, cluster, count, functions.VerbCreate, functions.Namespaces, "", teamNamespace)
			installed := install(b, cluster, teamsFile)
			idleSweep := func(binary string) float64 {
				sweepOnce(b, installed, binary, anyChanges)
				// The baseline would put off a sweep that comes soon after the last, at the cost of some requests.
				testbed.Must(b, installed.Store(cluster.Client).Remove(b.Context(), "lastSweep"))
				before := requestsServed(b, cluster)
				sweepOnce(b, installed, binary, 0)
				return requestsServed(b, cluster) - before
			}
			baseline := idleSweep(released)
			requests := idleSweep(present)
			if requests > 1.05*baseline {
				b.Errorf("%.0f requests, where the release made %.0f", requests, baseline)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(requests, "requests")
			b.ReportMetric(requests/baseline, "x-requests-of-unbraked")
		})
	}
}

// Every subject stops being selected, so both of its children are due.
func BenchmarkMemoryOfABrakedSweep(b *testing.B) {
	binary := testbed.Build(b, "cmd/yaml-function")
	peakOf := func(count int) float64 {
		cluster := testbed.Start(b)
		writeEach(b, cluster, count, functions.VerbCreate, functions.Namespaces, "", teamNamespace)
		installed := install(b, cluster, teamsFile)
		sweepOnce(b, installed, binary, 2*count)
		writeEach(b, cluster, count, functions.VerbPatch, functions.Namespaces, "", `{"metadata":{"labels":null}}`)
		took, peak := sweepOnce(b, installed, binary, 0)
		b.Logf("%d due: %.1f MiB, %.1f s", 2*count, peak, took.Seconds())
		return peak
	}
	few, many := peakOf(1000), peakOf(4000)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(many, "peak-MiB")
	b.ReportMetric(many/few, "x-memory-of-a-quarter")
}
