package yamlfn_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

const copies = 1000

// quiet counts requests until there has been none for a while. It returns the time of the last, but for those to the
// function's own ConfigMap, from which it removes its mark some seconds after the work.
func quiet(requests *testbed.Requests, installed *testbed.Installed) (count int, last time.Time) {
	const silence = 10 * time.Second // The next sweep then need not wait for its turn.
	for heard := time.Now(); time.Since(heard) < silence; time.Sleep(10 * time.Millisecond) {
		for _, request := range requests.Take() {
			count, heard = count+1, time.Now()
			if !strings.HasSuffix(request, installed.State().Name) {
				last = heard
			}
		}
	}
	return count, last
}

func labelNamespaces(b *testing.B, cluster *sandbox.Cluster, count int) {
	writeEach(b, cluster, count, functions.VerbApply, functions.Namespaces, "",
		`{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"NAME","labels":{"example.com/pull-secret":"true"}}}`)
}

// bareCopies writes a Secret to each namespace, with no read or precondition.
func bareCopies(b *testing.B, cluster *sandbox.Cluster, name string, verb functions.Verb, token int) time.Duration {
	start := time.Now()
	var writes errgroup.Group
	writes.SetLimit(16)
	for i := range copies {
		writes.Go(func() error {
			body := fmt.Appendf(nil, `{"apiVersion":"v1","kind":"Secret","metadata":{"name":%q},"stringData":{"token":"%01000d"}}`, name, token)
			_, err := cluster.Client.Write(b.Context(), kube.Request{Verb: verb, Target: functions.Secrets.Ref(fmt.Sprint("object-", i), name), Body: body})
			return err
		})
	}
	testbed.Must(b, writes.Wait())
	return time.Since(start)
}

// The function runs in this process, where its requests can be counted. Each change to the source is followed until
// they have stopped.
func BenchmarkCopies(b *testing.B) {
	for _, runtime := range []loaded.Runtime{loaded.Standalone, loaded.Knative} {
		b.Run(string(runtime), func(b *testing.B) { benchmarkCopies(b, runtime) })
	}
}

func benchmarkCopies(b *testing.B, runtime loaded.Runtime) {
	cluster, original := testbed.Start(b), functions.Secrets.Ref("infra", "regcred")
	labelNamespaces(b, cluster, copies)
	installed := installExample(b, cluster, "copy-pull-secret", "CLUSTERFN_RUNTIME", string(runtime))
	url, requests := installed.Serve(b)
	if runtime == loaded.Knative {
		installed.Feed(b, url)
	}
	quiet(requests, installed)
	var counts, ratios []float64
	for round, verb := range []functions.Verb{functions.VerbCreate, functions.VerbPatch, functions.VerbPatch, functions.VerbPatch} {
		bare, start := bareCopies(b, cluster, "bare", verb, round), time.Now()
		testbed.Must(b, cluster.ApplyYAML(b.Context(),
			fmt.Sprintf(`{apiVersion: v1, kind: Secret, metadata: {namespace: %s, name: %s}, stringData: {token: "%01000d"}}`, original.Namespace, original.Name, round)))
		count, last := quiet(requests, installed)
		counts, ratios = append(counts, float64(count)/copies), append(ratios, float64(last.Sub(start))/float64(bare))
		b.Logf("%s: %d requests, quiet after %.2f s; bare %.2f s", verb, count, last.Sub(start).Seconds(), bare.Seconds())
	}
	installed.Sweep(b, url)
	idle, _ := quiet(requests, installed)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(counts[0], "requests/copy-made")
	b.ReportMetric(slices.Max(counts[1:]), "requests/copy-rotated")
	b.ReportMetric(ratios[0], "x-time-of-bare-made")
	b.ReportMetric(median(ratios[1:]), "x-time-of-bare-rotated")
	b.ReportMetric(float64(idle), "requests/idle-sweep")
}

func BenchmarkMemoryOfAnIdleSweepOfCopies(b *testing.B) {
	cluster, binary := testbed.Start(b), testbed.Build(b, "cmd/yaml-function")
	installed := installExample(b, cluster, "copy-pull-secret")
	create(b, cluster, functions.Secrets.Ref("infra", "regcred"), fmt.Sprintf(`"stringData":{"token":"%01000d"}`, 0))
	var peaks []float64
	for _, count := range []int{copies, 5 * copies} {
		labelNamespaces(b, cluster, count)
		sweepOnce(b, installed, binary, anyChanges)
		_, peak := sweepOnce(b, installed, binary, 0)
		peaks = append(peaks, peak)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(peaks[0], "peak-MiB")
	b.ReportMetric(peaks[1]/peaks[0], "x-memory-for-5-times-as-many")
}
