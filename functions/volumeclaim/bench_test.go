package volumeclaim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

const (
	modelName = "pv-model"
	maxMiB    = 40
	// maxGrowth allows for noise in the time for each claim. A quadratic sweep would approach ten.
	maxGrowth = 2
)

// model is a volume that the function has bound, to be copied without it.
type model struct {
	*openEBS
	address string
	refs    []functions.Ref
	bodies  []string
}

// bindModel leaves the process that it returns idle, and not fed with events.
func bindModel(b *testing.B) (m *model, binary string, binder *testbed.Process) {
	b.Helper()
	m, binary = &model{openEBS: startOpenEBS(b, standInCRDs)}, testbed.Build(b, "cmd/volume-claim")
	m.addPools("a", "b", "c")
	binder = m.Spawn(b, binary)
	m.whenBound(modelName, func() {
		m.addClaim(modelName, 3)
		testbed.Ping(b, binder.URL)
	})
	m.address = get[cstor.Volume](m.openEBS, cstor.Volumes, modelName).Spec.TargetIP
	for _, kind := range []functions.Kind{functions.Services, cstor.Volumes, functions.Deployments, cstor.Replicas, cstor.Claims} {
		for object, err := range m.view.List(b.Context(), functions.Query{Kind: kind, Namespace: namespace}) {
			testbed.Must(b, err)
			tree, err := objects.ParseAs(kind, object)
			testbed.Must(b, err)
			objects.Remove(tree, "metadata.uid", "metadata.resourceVersion", "metadata.managedFields")
			m.refs, m.bodies = append(m.refs, kind.Ref(namespace, tree.GetName())), append(m.bodies, string(objects.JSON(tree)))
		}
	}
	return m, binary, binder
}

func copyName(n int) string { return fmt.Sprint("pv-copy-", n) }

// copy creates the nth copy's objects one after another, at an address that no other Service has.
func (m *model) copy(n int) error {
	subnet := 100
	if strings.HasPrefix(m.address, "10.0.1") {
		subnet = 200
	}
	rename := strings.NewReplacer(modelName, copyName(n), m.address, fmt.Sprintf("10.0.%d.%d", subnet+n/250, 1+n%250))
	for i, ref := range m.refs {
		ref.Name = rename.Replace(ref.Name)
		if _, err := m.Cluster.Client.Write(m.Context(), kube.Request{Verb: functions.VerbCreate, Target: ref, Body: []byte(rename.Replace(m.bodies[i]))}); err != nil {
			return err
		}
	}
	return nil
}

func median(runs int, run func(i int)) time.Duration {
	var times []time.Duration
	for i := range runs {
		start := time.Now()
		run(i)
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	return times[runs/2]
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// BenchmarkClaimToBound times a claim for three replicas. The baseline is a client that only creates the same objects.
func BenchmarkClaimToBound(b *testing.B) {
	const runs = 21
	m, _, process := bindModel(b)
	baseline := median(runs, func(i int) { testbed.Must(b, m.copy(i)) })
	m.Feed(b, process.URL)
	took := median(runs, func(i int) {
		name := fmt.Sprint("pv-", i)
		m.whenBound(name, func() { m.addClaim(name, 3) })
	})
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(took), "ms-to-bound")
	b.ReportMetric(milliseconds(baseline), "ms-bare-creates")
	b.ReportMetric(float64(took)/float64(baseline), "x-bare-creates")
}

// BenchmarkSweepOfBoundClaims sweeps 100 and then 1,000 idle volumes, each in a new process.
// The smaller sweep is the baseline for the larger.
func BenchmarkSweepOfBoundClaims(b *testing.B) {
	m, binary, _ := bindModel(b)
	made := 1
	sweep := func(claims int) (perClaim float64) {
		var copying errgroup.Group
		copying.SetLimit(8)
		for ; made < claims; made++ {
			n := made
			copying.Go(func() error { return m.copy(n) })
		}
		testbed.Must(b, copying.Wait())

		process := m.Spawn(b, binary)
		took := median(3, func(int) {
			// The one other object is the budget that they share.
			if summary, _ := m.Sweep(b, process.URL); summary.Objects != claims+1 || summary.Changed+summary.Held+summary.Failed > 0 {
				b.Fatalf("a sweep of %d idle claims: %s %v", claims, &summary, summary.Problems)
			}
		})
		peak := process.PeakMiB(b)
		b.ReportMetric(milliseconds(took), fmt.Sprint("ms-for-", claims))
		b.ReportMetric(peak, fmt.Sprint("MiB-for-", claims))
		if peak >= maxMiB {
			b.Errorf("a sweep of %d claims had %.1f MiB resident", claims, peak)
		}
		return took.Seconds() / float64(claims)
	}
	few, many := sweep(100), sweep(1000)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(many/few, "x-time-per-claim")
	if many/few > maxGrowth {
		b.Errorf("each of 1,000 claims took %.1f times as long as each of 100", many/few)
	}
}
