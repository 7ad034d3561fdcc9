package expandtemplate_test

import (
	"fmt"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

const (
	maxResidentMiB = 40
	// maxGrowth bounds the time for each owner in the large sweep, over that in the small one.
	maxGrowth = 2
)

// BenchmarkSweep sweeps 500 and 5,000 owners: once with every child to make, and once with none.
func BenchmarkSweep(b *testing.B) {
	binary := testbed.Build(b, "cmd/expand-template")
	var baseline [2]time.Duration
	for _, owners := range []int{500, 5000} {
		b.Run(fmt.Sprintf("owners=%d", owners), func(b *testing.B) {
			s := siteWithOwners(b, owners)
			process := s.Spawn(b, binary)
			for i, sweep := range []struct {
				name    string
				changed int
			}{{"creating", owners}, {"idle", 0}} {
				summary, took := s.Sweep(b, process.URL)
				if summary.Objects != owners || summary.Changed != sweep.changed || summary.Failed > 0 {
					b.Fatalf("the %s sweep: %+v", sweep.name, summary)
				}
				each := took / time.Duration(owners)
				if baseline[i] == 0 {
					baseline[i] = each
				}
				growth := float64(each) / float64(baseline[i])
				b.ReportMetric(took.Seconds(), sweep.name+"-s")
				b.ReportMetric(growth, sweep.name+"-per-owner-vs-500")
				if growth > maxGrowth {
					b.Errorf("the %s sweep takes %.1f times as long for each owner as with 500", sweep.name, growth)
				}
			}
			peak := process.PeakMiB(b)
			b.ReportMetric(peak, "peak-MiB")
			b.ReportMetric(0, "ns/op")
			if peak > maxResidentMiB {
				b.Errorf("%.1f MiB resident, over the limit of %d", peak, maxResidentMiB)
			}
		})
	}
}

func siteWithOwners(b *testing.B, owners int) site {
	b.Helper()
	s := newSite(b, "testdata/byoh-crds.yaml")
	s.prepare(b, "default")
	var adding errgroup.Group
	adding.SetLimit(16)
	for i := range owners {
		adding.Go(func() error {
			_, err := s.addOwner(b, byoMachines.Ref("default", fmt.Sprint("m", i)), worker)
			return err
		})
	}
	testbed.Must(b, adding.Wait())
	return s
}
