package annotatepv_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/annotatepv"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

const baselineProgram = "functions/annotatepv/testdata/baseline"

// The sizes of the sweeps.
const few, many = 2000, 20000

// sweepPatience only ends a sweep that would hang.
const sweepPatience = 10 * time.Minute

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

// patchAll is the bare work: one unguarded patch for each volume, 16 at a time, under the same role.
func patchAll(b *testing.B, installed *testbed.Installed, fieldManager, annotations string) {
	client, err := kube.Connect(installed.AsFunction, 16)
	testbed.Must(b, err)
	client.FieldManager = fieldManager
	inParallel(b, few, func(i int) error {
		_, err := client.Write(b.Context(), kube.Request{
			Verb: functions.VerbPatch, Target: functions.PersistentVolumes.Ref("", volumeName(i)), Body: []byte(`{"metadata":{"annotations":{` + annotations + `}}}`),
		})
		return err
	})
}

// sweepAll watches for the summary, since polling for it would take processor time from the sweep.
func sweepAll(b *testing.B, installed *testbed.Installed, binary string, count int) (took time.Duration, peakMiB float64) {
	ctx, cancel := context.WithTimeout(b.Context(), sweepPatience)
	defer cancel()
	process, client := installed.Spawn(b, binary), installed.Cluster.Client
	states := functions.Query{Kind: functions.ConfigMaps, Namespace: installed.Namespace}
	before, err := installed.Function.Store(client).Read(ctx)
	testbed.Must(b, err)
	version, err := client.Version(ctx, states)
	testbed.Must(b, err)

	var summary state.Summary
	start := time.Now()
	testbed.Ping(b, process.URL)
	_, err = client.Watch(ctx, states, version, func(change functions.Hint) {
		stored, _ := functions.Decode[struct {
			Data state.State `json:"data"`
		}](change.Object)
		if last := stored.Data.LastSweep; took == 0 && last != before.LastSweep && json.Unmarshal([]byte(last), &summary) == nil {
			took = time.Since(start)
			cancel()
		}
	})
	if summary.Changed != count {
		b.Fatalf("swept %s: %v", &summary, err)
	}
	// A process that is stopped before it knows that its summary is stored leaves the sweep open for the next.
	testbed.Eventually(b, func() error {
		if !strings.Contains(process.Log(), `"msg":"swept"`) {
			return errors.New("the sweep's end is not logged")
		}
		return nil
	})
	peakMiB = process.PeakMiB(b)
	testbed.Must(b, process.Terminate())
	return took, peakMiB
}

// The machine's speed drifts, so each ratio is of two runs in one round, and the two take turns to go first.
func BenchmarkSweep(b *testing.B) {
	const rounds, kubectlRounds = 11, 3
	// Whoever rewrites a volume is not the one who provisioned it, and the API server must note a further manager.
	const provisioner, rewriter = "provisioner", "annotate-pv"
	const previous = `"clusterfn.dev/previous-provisioned-by":`
	rewrite := fmt.Sprintf(`%q:%q,%s%q`, provisionedBy, driver, previous, inTree)
	restore := fmt.Sprintf(`%q:%q,%snull`, provisionedBy, inTree, previous)
	binary := testbed.Build(b, "cmd/annotate-pv")
	kubectl, err := sandbox.Program("kubectl")
	testbed.Must(b, err)

	var ofFew time.Duration
	b.Run("2000", func(b *testing.B) {
		installed := install(b, few)
		var ours, bare []time.Duration
		var ofBare, ofKubectl []float64
		for round := range rounds {
			turns := []func(){
				func() { bare = append(bare, timed(func() { patchAll(b, installed, rewriter, rewrite) })) },
				func() { took, _ := sweepAll(b, installed, binary, few); ours = append(ours, took) },
			}
			if round%2 == 1 {
				slices.Reverse(turns)
			}
			for _, turn := range turns {
				patchAll(b, installed, provisioner, restore)
				turn()
			}
			ofBare = append(ofBare, 100*bare[round].Seconds()/ours[round].Seconds())
			if round < kubectlRounds {
				patchAll(b, installed, provisioner, restore)
				ofKubectl = append(ofKubectl, timed(func() {
					testbed.Must(b, exec.CommandContext(b.Context(), kubectl, "--kubeconfig", installed.Cluster.Kubeconfig, "--cache-dir", b.TempDir(),
						"annotate", "pv", "--all", "--overwrite", provisionedBy+"="+driver).Run())
				}).Seconds()/ours[round].Seconds())
			}
		}
		ofFew = median(ours)
		b.Logf("sweep %.2f s; bare patches %.2f s; each round's percentage %.0f", ofFew.Seconds(), median(bare).Seconds(), ofBare)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(median(ofKubectl), "x-kubectl-rate")
		b.ReportMetric(median(ofBare), "%-of-bare-rate")
	})
	b.Run("20000", func(b *testing.B) {
		took, peak := sweepAll(b, install(b, many), binary, many)
		b.Logf("sweep %.2f s; of 2,000, %.2f s", took.Seconds(), ofFew.Seconds())
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(took)/float64(ofFew), "x-time-of-2000")
		b.ReportMetric(peak, "peak-MiB")
	})
}

// The process sweeps as it starts, and its own watch then brings it each of its writes.
func BenchmarkStandalone(b *testing.B) {
	binary := testbed.Build(b, "cmd/annotate-pv")
	installed := testbed.Install(b, install(b, many).Cluster, annotatepv.Function(), map[string]string{"CLUSTERFN_RUNTIME": "standalone"})
	process := installed.Spawn(b, binary, "GOMEMLIMIT=96MiB")
	testbed.Must(b, wait.PollUntilContextTimeout(b.Context(), time.Second, sweepPatience, false, func(context.Context) (bool, error) {
		return strings.Contains(process.Log(), `"msg":"swept"`), nil
	}))
	if changed := strings.Count(process.Log(), `"msg":"changed"`); changed != many {
		b.Fatalf("it changed %d of %d volumes", changed, many)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(process.PeakMiB(b), "peak-MiB")
}

func BenchmarkEventThatNeedsNoWork(b *testing.B) {
	const count, rounds = 20000, 5
	installed := install(b, 1)
	ours, empty := installed.Spawn(b, testbed.Build(b, "cmd/annotate-pv")), installed.Spawn(b, testbed.Build(b, baselineProgram))
	installed.Sweep(b, ours.URL)
	hint := functions.Hint{Ref: functions.PersistentVolumes.Ref("", volumeName(0)), Action: functions.Updated}
	var err error
	hint.Object, err = installed.Cluster.Client.Get(b.Context(), hint.Ref)
	testbed.Must(b, err)

	times := map[*testbed.Process][]time.Duration{}
	for range rounds {
		for _, process := range []*testbed.Process{ours, empty} {
			times[process] = append(times[process], timed(func() {
				inParallel(b, count, func(int) error { return source.Post(b.Context(), process.URL, events.FromHint("bench", hint)) })
			}))
		}
	}
	b.Logf("%.0f events/s; an empty handler %.0f", count/median(times[ours]).Seconds(), count/median(times[empty]).Seconds())
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(100*float64(median(times[empty]))/float64(median(times[ours])), "%-of-empty-rate")
}

// Both are timed from the start of the process until a watch sees the patch.
func BenchmarkStartToFirstPatch(b *testing.B) {
	const rounds = 31
	binary, baseline, installed := testbed.Build(b, "cmd/annotate-pv"), testbed.Build(b, baselineProgram), install(b, 2*rounds)
	patched := make(chan time.Time, 2*rounds)
	source.Start(b.Context(), installed.Cluster.Client, []functions.Watch{{Kind: functions.PersistentVolumes}},
		func(event.Event) { patched <- time.Now() }, func(err error) { b.Error(err) })

	var ours, bare []time.Duration
	for i := range rounds {
		start := time.Now()
		process := installed.Spawn(b, binary)
		testbed.Must(b, source.Post(b.Context(), process.URL, events.FromHint("bench", functions.Hint{Ref: functions.PersistentVolumes.Ref("", volumeName(i)), Action: functions.Added})))
		ours = append(ours, (<-patched).Sub(start))
		testbed.Must(b, process.Terminate())

		command := exec.CommandContext(b.Context(), baseline, volumeName(rounds+i))
		command.Env, start = []string{"KUBECONFIG=" + installed.Kubeconfig}, time.Now()
		testbed.Must(b, command.Run())
		bare = append(bare, (<-patched).Sub(start))
	}
	b.Logf("%s; one GET and one PATCH %s", median(ours), median(bare))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(median(ours))/float64(median(bare)), "x-baseline")
}

func BenchmarkMemoryUnderAFlood(b *testing.B) {
	const count = 500
	installed := install(b, count)
	process := installed.Spawn(b, testbed.Build(b, "cmd/annotate-pv"), "GOMEMLIMIT=96MiB")
	idle, large := process.PeakMiB(b), `{"padding":"`+strings.Repeat("x", 4<<20-100)+`"}`
	statuses := testbed.Flood(b, process.URL, 10_000, func(i int) (http.Header, string) {
		header := http.Header{
			"Ce-Specversion": {"1.0"}, "Ce-Id": {"1"}, "Ce-Source": {"bench"}, "Ce-Type": {events.Type(functions.Updated, false)},
			"Ce-Apiversion": {"v1"}, "Ce-Kind": {functions.PersistentVolumes.Name}, "Ce-Name": {volumeName(i % count)},
		}
		if i%500 == 0 {
			return header, large
		}
		return header, "{}"
	})
	b.Logf("final answers %v; idle %.0f MiB", statuses, idle)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(process.PeakMiB(b), "peak-MiB")
}
