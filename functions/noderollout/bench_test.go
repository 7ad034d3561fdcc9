package noderollout_test

import (
	"fmt"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/noderollout"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// maxGrowth is how much more a node may cost in the larger fleet.
const maxGrowth = 1.3

// BenchmarkRollout counts node-rollout's own calls and reads. Its time includes node-maintenance's. The nodes have no
// pods, and each Job succeeds at once.
func BenchmarkRollout(b *testing.B) {
	baseline := map[string]float64{}
	for _, nodes := range []int{100, 1000} {
		b.Run(fmt.Sprintf("nodes=%d", nodes), func(b *testing.B) {
			site := newBed(b, testbed.Install(b, testbed.Start(b), noderollout.Function(), nil), "maxParallelOperations: 5", nil)
			site.addNodes(nodes)
			once(site, functions.Jobs, func(job *batchv1.Job) bool { return !*job.Spec.Suspend }, func(ref functions.Ref, _ *batchv1.Job) {
				site.patchStatus(ref, `{"status":{"startTime":%q,"completionTime":%[1]q,
					"conditions":[{"type":"SuccessCriteriaMet","status":"True"},{"type":"Complete","status":"True"}]}}`, time.Now().Format(time.RFC3339))
			})
			url, requests := site.Serve(b)
			site.Feed(b, url)

			start := time.Now()
			site.roll("concurrency: 5", func() {})
			for unit, total := range map[string]float64{
				"ms": float64(time.Since(start).Milliseconds()), "calls": float64(len(requests.Take())), "KiB-read": float64(requests.BytesRead()) / 1024,
			} {
				each := total / float64(nodes)
				if baseline[unit] == 0 {
					baseline[unit] = each
				}
				b.ReportMetric(each, unit+"/node")
				b.ReportMetric(each/baseline[unit], unit+"-vs-100")
				if unit != "ms" && each > maxGrowth*baseline[unit] {
					b.Errorf("%s for each node: %.1f, and %.1f with 100 nodes", unit, each, baseline[unit])
				}
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}
