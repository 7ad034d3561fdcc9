package annotatepv_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// The first page is of small volumes, so that it gives no warning of the 250 KB ones behind it.
func BenchmarkMemoryOfASweepOverLargeObjects(b *testing.B) {
	const large = 300
	installed := install(b, kube.PageSize+large)
	padding := fmt.Appendf(nil, `{"metadata":{"annotations":{"padding":%q}}}`, strings.Repeat("x", 250_000))
	inParallel(b, large, func(i int) error {
		_, err := installed.Cluster.Client.Write(b.Context(), kube.Request{Verb: functions.VerbPatch, Target: functions.PersistentVolumes.Ref("", volumeName(kube.PageSize+i)), Body: padding})
		return err
	})
	process := installed.Spawn(b, testbed.Build(b, "cmd/annotate-pv"), "GOMEMLIMIT=96MiB")
	summary, took := installed.Sweep(b, process.URL)
	if summary.Changed != kube.PageSize+large {
		b.Fatalf("swept %s", &summary)
	}
	b.Logf("sweep %.2f s", took.Seconds())
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(process.PeakMiB(b), "peak-MiB")
}
