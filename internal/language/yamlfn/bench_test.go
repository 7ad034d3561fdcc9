package yamlfn_test

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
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
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

const (
	subjects = 2000
	// anyChanges is for a sweep whose changes are not counted.
	anyChanges = -1
)

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

// sweepOnce reads the sweep's end from the log, which costs the API server nothing.
func sweepOnce(b *testing.B, installed *testbed.Installed, binary string, changes int) (took time.Duration, peakMiB float64) {
	process, start := installed.Spawn(b, binary, "GOMEMLIMIT=96MiB"), time.Now()
	testbed.Ping(b, process.URL)
	testbed.Must(b, wait.PollUntilContextTimeout(b.Context(), 5*time.Millisecond, 5*time.Minute, false, func(context.Context) (bool, error) {
		log := process.Log()
		return strings.Contains(log[max(0, len(log)-2000):], `"msg":"swept"`), nil
	}))
	took, peakMiB = time.Since(start), process.PeakMiB(b)
	if changed := strings.Count(process.Log(), `"msg":"changed"`); changed != changes && changes != anyChanges {
		b.Fatalf("%s made %d changes, not %d", binary, changed, changes)
	}
	testbed.Must(b, process.Terminate())
	return took, peakMiB
}

// compareSweeps has the two programs take turns to go first, since the machine's speed drifts. undo gives every
// object a change to make.
func compareSweeps(b *testing.B, installed *testbed.Installed, rounds int, undo func()) {
	inYAML, inGo := testbed.Build(b, "cmd/yaml-function"), testbed.Build(b, "internal/language/yamlfn/testdata/baseline")
	var working, idle []float64
	peaks := map[string]float64{}
	for round := range rounds {
		ofWork, ofIdle := map[string]float64{}, map[string]float64{}
		for _, binary := range [][]string{{inYAML, inGo}, {inGo, inYAML}}[round%2] {
			undo()
			worked, peak := sweepOnce(b, installed, binary, subjects)
			idled, _ := sweepOnce(b, installed, binary, 0)
			ofWork[binary], ofIdle[binary], peaks[binary] = worked.Seconds(), idled.Seconds(), max(peaks[binary], peak)
		}
		working, idle = append(working, ofWork[inYAML]/ofWork[inGo]), append(idle, ofIdle[inYAML]/ofIdle[inGo])
		b.Logf("YAML %.2f s, idle %.2f s; Go %.2f s, idle %.2f s", ofWork[inYAML], ofIdle[inYAML], ofWork[inGo], ofIdle[inGo])
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(working), "x-time-of-go")
	b.ReportMetric(median(idle), "x-time-of-go-idle")
	b.ReportMetric(peaks[inYAML], "peak-MiB")
	b.ReportMetric(peaks[inGo], "peak-MiB-of-go")
}

const volume = `{"apiVersion":"v1","kind":"PersistentVolume","metadata":{"name":"NAME","labels":{"example.com/precious":"true"},
"annotations":{"pv.kubernetes.io/provisioned-by":"kubernetes.io/cinder"}},
"spec":{"capacity":{"storage":"1Gi"},"accessModes":["ReadWriteOnce"],"persistentVolumeReclaimPolicy":"Delete","cinder":{"volumeID":"NAME"}}}`

func BenchmarkSweepOfPatches(b *testing.B) {
	cluster := testbed.Start(b)
	writeEach(b, cluster, subjects, functions.VerbCreate, functions.PersistentVolumes, "", volume)
	compareSweeps(b, installExample(b, cluster, "retain-volumes"), 7, func() {
		writeEach(b, cluster, subjects, functions.VerbPatch, functions.PersistentVolumes, "", `{"spec":{"persistentVolumeReclaimPolicy":"Delete"}}`)
	})
}

func BenchmarkSweepOfChildren(b *testing.B) {
	cluster, original := testbed.Start(b), functions.Secrets.Ref("infra", "regcred")
	create(b, cluster, functions.Namespaces.Ref("", original.Namespace), `"spec":{}`)
	create(b, cluster, original, `"type":"Opaque"`)
	writeEach(b, cluster, subjects, functions.VerbCreate, functions.Namespaces, "",
		`{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"NAME","labels":{"example.com/pull-secret":"true"}}}`)
	rotations := 0
	compareSweeps(b, installExample(b, cluster, "copy-pull-secret"), 3, func() {
		rotations++
		_, err := cluster.Client.Write(b.Context(), kube.Request{Verb: functions.VerbPatch, Target: original, Body: fmt.Appendf(nil, `{"stringData":{"token":"%01000d"}}`, rotations)})
		testbed.Must(b, err)
	})
}

// Every decision grows until it meets the limit on memory.
func BenchmarkMemoryOfASweepAtTheLimit(b *testing.B) {
	cluster := testbed.Start(b)
	writeEach(b, cluster, 100, functions.VerbCreate, functions.PersistentVolumes, "", volume)
	took, peak := sweepOnce(b, install(b, cluster, "testdata/greedy.fn.yaml"), testbed.Build(b, "cmd/yaml-function"), 0)
	b.Logf("sweep %.2f s", took.Seconds())
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(peak, "peak-MiB")
}

// Each is timed from the start of its process until a watch sees its first write.
func BenchmarkStartToFirstPatch(b *testing.B) {
	const rounds = 31
	cluster := testbed.Start(b)
	inYAML, inGo := testbed.Build(b, "cmd/yaml-function"), testbed.Build(b, "cmd/annotate-pv")
	restarter, annotator := installExample(b, cluster, "restart-on-config"), testbed.Install(b, cluster, annotatepv.Function(), nil)
	create(b, cluster, functions.CSIDrivers.Ref("", "cinder.csi.openstack.org"), `"spec":{}`)
	writeEach(b, cluster, rounds, functions.VerbCreate, functions.PersistentVolumes, "", volume)
	writeEach(b, cluster, rounds, functions.VerbPatchStatus, functions.PersistentVolumes, "", `{"status":{"phase":"Bound"}}`)
	writeEach(b, cluster, rounds, functions.VerbCreate, functions.Deployments, "default",
		`{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":"NAME","labels":{"example.com/restart-on-config":"true"}},
"spec":{"selector":{"matchLabels":{"a":"b"}},"template":{"metadata":{"labels":{"a":"b"}},"spec":{"containers":[{"name":"a","image":"a","envFrom":[{"configMapRef":{"name":"a"}}]}]}}}}`)
	patched := make(chan time.Time, 2*rounds)
	source.Start(b.Context(), cluster.Client, []functions.Watch{{Kind: functions.PersistentVolumes}, {Kind: functions.ConfigMaps, Selector: marks.OwnerLabel}},
		func(event.Event) { patched <- time.Now() }, func(err error) { b.Error(err) })

	toFirstPatch := func(installed *testbed.Installed, binary string, key functions.Ref) time.Duration {
		start := time.Now()
		process := installed.Spawn(b, binary)
		testbed.Must(b, source.Post(b.Context(), process.URL, events.FromHint("bench", functions.Hint{Ref: key, Action: functions.Added})))
		took := (<-patched).Sub(start)
		testbed.Must(b, process.Terminate())
		return took
	}
	var ours, theirs []time.Duration
	for i := range rounds {
		name := fmt.Sprint("object-", i)
		ours = append(ours, toFirstPatch(restarter, inYAML, functions.Deployments.Ref("default", name)))
		theirs = append(theirs, toFirstPatch(annotator, inGo, functions.PersistentVolumes.Ref("", name)))
	}
	b.Logf("restart-on-config %s; annotate-pv %s", median(ours), median(theirs))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(median(ours))/float64(median(theirs)), "x-time-of-annotate-pv")
}

// The baseline is a command that loads nothing.
func BenchmarkLoadAndCheckOnTheCommandLine(b *testing.B) {
	binary, folder := testbed.Build(b, "cmd/clusterfn"), filepath.Join(examples, "restart-on-config")
	timeOf := func(code int, args ...string) time.Duration {
		command, start := exec.CommandContext(b.Context(), binary, args...), time.Now()
		if output, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != code {
			b.Fatalf("%v: %s", args, output)
		}
		return time.Since(start)
	}
	var plans, starts []time.Duration
	for range 31 {
		plans = append(plans, timeOf(1, "plan", filepath.Join(folder, "restart-on-config.fn.yaml"), "-f", filepath.Join(folder, "objects.yaml")))
		starts = append(starts, timeOf(0, "version"))
	}
	b.Logf("plan %s; version %s", median(plans), median(starts))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(median(plans))/float64(median(starts)), "x-time-of-version")
}
