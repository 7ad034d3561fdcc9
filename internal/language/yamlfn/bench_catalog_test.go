package yamlfn_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/catalog"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

var kibibyte = strings.Repeat("x", 1024)

// workload is a Deployment that reads the ConfigMap and the Secret of its name.
const workload = `"metadata":{"name":"NAME","labels":{"clusterfn.dev/restart-on-change":"true","clusterfn.dev/default-budget":"true"}},
"spec":{"replicas":2,"selector":{"matchLabels":{"app":"NAME"}},"template":{"metadata":{"labels":{"app":"NAME"}},
"spec":{"containers":[{"name":"a","image":"a","envFrom":[{"configMapRef":{"name":"NAME"}},{"secretRef":{"name":"NAME"}}]}]}}}`

func mirrored(to, value string) string {
	return fmt.Sprintf(`"metadata":{"name":"NAME","labels":{"clusterfn.dev/mirror":"true"},"annotations":{"clusterfn.dev/mirror-to":%q}},"stringData":{"a":%q}`, to, value)
}

// The first process has no subjects, the second has work, and the third finds that done. Each is measured until a
// while after all its functions have swept.
func BenchmarkMemoryOfTheCatalogue(b *testing.B) {
	cluster, binary := testbed.Start(b), testbed.Build(b, "cmd/yaml-function")
	crds, err := objects.ShippedCRDs(nodemaintenance.Function())
	testbed.Must(b, err)
	testbed.Must(b, cluster.Apply(b.Context(), crds...))
	addNamespaces(b, cluster, 1000)
	spread(b, cluster, 1000, 1, functions.ServiceAccounts, `"metadata":{"name":"NAME"}`)
	spread(b, cluster, 5000, 5, functions.Secrets, `"metadata":{"name":"NAME"},"stringData":{"a":"`+kibibyte+`"}`)
	spread(b, cluster, 5000, 5, functions.ConfigMaps, `"metadata":{"name":"NAME"},"data":{"a":"`+kibibyte+`"}`)
	var members []testbed.Member
	for _, name := range catalog.Names() {
		members = append(members, testbed.Member{Function: yamlfn.Named(name), File: string(catalog.Text(name))})
	}
	peak := func() float64 {
		process := testbed.SpawnGroup(b, cluster, binary, members)
		time.Sleep(10 * time.Second)
		defer func() { testbed.Must(b, process.Terminate()) }()
		return process.PeakMiB(b)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(peak(), "peak-MiB-idle")
	spread(b, cluster, 200, 5, functions.Deployments, workload)
	writeEach(b, cluster, 1, functions.VerbApply, functions.Secrets, "clusterfn", `{"apiVersion":"v1","kind":"Secret",`+mirrored("object-*", kibibyte)+`}`)
	b.ReportMetric(peak(), "peak-MiB-at-work")
	b.ReportMetric(peak(), "peak-MiB-in-order")
}

func BenchmarkMirror(b *testing.B) {
	cluster := testbed.Start(b)
	addNamespaces(b, cluster, copies)
	installed := install(b, cluster, "catalog:mirror", "CLUSTERFN_RUNTIME", "standalone")
	_, requests := installed.Serve(b)
	quiet(requests, installed)
	b.ReportMetric(0, "ns/op")
	for _, step := range []string{"made", "rotated"} {
		body := `{"apiVersion":"v1","kind":"Secret",` + mirrored("object-*", step+kibibyte) + `}`
		start := time.Now()
		writeAll(b, cluster, 1, functions.VerbApply, strings.Replace(body, "NAME", "shared", 1), func(int) functions.Ref { return functions.Secrets.Ref("clusterfn", "shared") })
		count, last := quiet(requests, installed)
		made, err := functions.Keys(b.Context(), reconcile.NewView(cluster.Client, time.Now), kube.ByName(functions.Query{Kind: functions.Secrets}, []string{"shared"})[0])
		if err != nil || len(made) != copies+1 {
			b.Fatalf("there are %d: %v", len(made), err)
		}
		b.Logf("%s: %d requests, quiet after %.2f s", step, count, last.Sub(start).Seconds())
		b.ReportMetric(float64(count)/copies, "requests/copy-"+step)
	}
}

// Each subject is in order, so a sweep only reads. A sweep is timed until its end is logged.
func BenchmarkGrowthOfASweep(b *testing.B) {
	binary := testbed.Build(b, "cmd/yaml-function")
	const onConfigMaps = "function: grows\nfor: {apiVersion: v1, kind: ConfigMap, selector: subject}\n"
	const counting = `patch: {metadata: {annotations: {some: "${string(size(all) > 0)}"}}}`
	for _, c := range []struct{ name, file string }{
		{"mirror", strings.Replace(string(catalog.Text("mirror")), "${ownNamespace}", "default", 1)},
		{"child-elsewhere", onConfigMaps + `children: [{apiVersion: v1, kind: Secret, metadata: {namespace: default, name: "${object.metadata.name}"}}]`},
		{"list-at-home", onConfigMaps + "read: {all: {apiVersion: v1, kind: ConfigMap, selector: {}}}\n" + counting},
		{"list-for-all", onConfigMaps + "read: {all: {apiVersion: v1, kind: Namespace, selector: {}}}\n" + counting},
	} {
		b.Run(c.name, func(b *testing.B) {
			cluster := testbed.Start(b)
			installed := installText(b, cluster, c.file)
			addNamespaces(b, cluster, 100)
			var each []float64
			for _, count := range []int{500, 5000} {
				if c.name == "mirror" {
					writeEach(b, cluster, count, functions.VerbApply, functions.Secrets, "default", `{"apiVersion":"v1","kind":"Secret",`+mirrored("object-1", "a")+`}`)
				} else {
					spread(b, cluster, count, 50, functions.ConfigMaps, `"metadata":{"name":"NAME","labels":{"subject":""}}`)
				}
				sweepOnce(b, installed, binary, anyChanges)
				var times []time.Duration
				for range 3 {
					took, _ := sweepOnce(b, installed, binary, 0)
					times = append(times, took)
				}
				b.Logf("%d subjects: %.2f s", count, median(times).Seconds())
				each = append(each, median(times).Seconds()/float64(count))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(each[1]/each[0], "x-time-for-each")
		})
	}
}

func BenchmarkMemoryOfASharedListPastTheLimit(b *testing.B) {
	cluster, binary := testbed.Start(b), testbed.Build(b, "cmd/yaml-function")
	addNamespaces(b, cluster, 500)
	installed := installText(b, cluster, `function: reads-much
for: {apiVersion: v1, kind: Namespace}
read: {all: {apiVersion: v1, kind: Secret, namespace: default, selector: {}}}
patch: {metadata: {annotations: {count: "${string(size(all))}"}}}`)
	writeEach(b, cluster, 1000, functions.VerbCreate, functions.Secrets, "default",
		`{"apiVersion":"v1","kind":"Secret","metadata":{"name":"NAME"},"stringData":{"a":"`+strings.Repeat(kibibyte, 100)+`"}}`)
	took, peak := sweepOnce(b, installed, binary, 0)
	b.Logf("sweep %.2f s", took.Seconds())
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(peak, "peak-MiB")
}

// Each source goes to 1,000 namespaces, and is then renewed. The large one is close to the limit on a subject's children.
func BenchmarkMemoryOfMirror(b *testing.B) {
	binary := testbed.Build(b, "cmd/yaml-function")
	for _, c := range []struct{ sources, kibibytes int }{{8, 4}, {1, 11}} {
		b.Run(fmt.Sprintf("%d-of-%d-KiB", c.sources, c.kibibytes), func(b *testing.B) {
			cluster := testbed.Start(b)
			addNamespaces(b, cluster, copies)
			installed, most := install(b, cluster, "catalog:mirror"), 0.0
			for _, version := range []string{"a", "b"} {
				writeEach(b, cluster, c.sources, functions.VerbApply, functions.Secrets, "clusterfn",
					`{"apiVersion":"v1","kind":"Secret",`+mirrored("object-*", version+strings.Repeat(kibibyte, c.kibibytes))+`}`)
				process, start := installed.Spawn(b, binary, "GOMEMLIMIT=96MiB"), time.Now()
				testbed.Ping(b, process.URL)
				testbed.Must(b, wait.PollUntilContextTimeout(b.Context(), 200*time.Millisecond, 3*time.Minute, false, func(context.Context) (bool, error) {
					return strings.Count(process.Log(), `"msg":"changed"`) == c.sources*copies, nil
				}))
				took := time.Since(start)
				installed.AwaitIdle(b)
				peak := process.PeakMiB(b)
				testbed.Must(b, process.Terminate())
				b.Logf("%.1f s, %.0f MiB", took.Seconds(), peak)
				most = max(most, peak)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(most, "peak-MiB")
		})
	}
}
