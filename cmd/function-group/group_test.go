package main

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/clusterfn/clusterfn/cmd/internal/builtin"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

func builtInMembers(tb testing.TB, cluster *sandbox.Cluster) (members []testbed.Member) {
	tb.Helper()
	testbed.Must(tb, cluster.ApplyFiles(tb.Context(), "../../functions/expandtemplate/testdata/byoh-crds.yaml",
		"../../functions/expandtemplate/testdata/capi-crds.yaml", "../../functions/volumeclaim/testdata/objects/crds.yaml"))
	for _, function := range builtin.All() {
		crds, err := objects.ShippedCRDs(function)
		testbed.Must(tb, errors.Join(err, cluster.Apply(tb.Context(), crds...)))
		members = append(members, testbed.Member{Function: function})
	}
	return members
}

func TestSlowBuiltInFunctionsAndThoseInYAMLShareAProcess(t *testing.T) {
	testbed.SkipIfShort(t, "it builds a program")
	cluster := testbed.Start(t)
	process := testbed.SpawnGroup(t, cluster, testbed.Build(t, "cmd/function-group"), append(builtInMembers(t, cluster), testbed.ExampleMembers(t, 4)...))
	testbed.Must(t, cluster.ApplyYAML(t.Context(), `
{apiVersion: v1, kind: PersistentVolume, metadata: {name: disk, labels: {f3.example.com/precious: "true"}},
  spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Delete, hostPath: {path: /disk}}}
---
{apiVersion: v1, kind: Node, metadata: {name: n1}}
---
{apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {namespace: default, name: a}, spec: {nodeName: n1, requestorID: test}}`))
	testbed.Eventually(t, func() error {
		if log := process.Log(); !strings.Contains(log, `"target":"PersistentVolume/disk"`) || !strings.Contains(log, `"target":"Node/n1"`) {
			return fmt.Errorf("the volume or the node is unchanged:\n%s", log)
		}
		return nil
	})
	if err := process.Terminate(); err != nil || strings.Contains(process.Log(), "forbidden") {
		t.Errorf("it ended with %v:\n%s", err, process.Log())
	}
}

// Each figure is the peak of a standalone process, until a while after all its functions have swept.
func BenchmarkMemoryOfAGroup(b *testing.B) {
	cluster := testbed.Start(b)
	peak := func(binary string, members []testbed.Member) float64 {
		process := testbed.SpawnGroup(b, cluster, binary, members)
		time.Sleep(5 * time.Second)
		defer func() { testbed.Must(b, process.Terminate()) }()
		return process.PeakMiB(b)
	}
	inYAML := testbed.Build(b, "cmd/yaml-function")
	one, twelve, hundred := peak(inYAML, testbed.ExampleMembers(b, 1)), peak(inYAML, testbed.ExampleMembers(b, 12)), peak(inYAML, testbed.ExampleMembers(b, 100))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(twelve, "MiB-12-in-yaml")
	b.ReportMetric(twelve/(12*one), "x-memory-of-12-pods")
	b.ReportMetric((hundred-twelve)/88, "MiB-each-further")
	b.ReportMetric(peak(testbed.Build(b, "cmd/function-group"), builtInMembers(b, cluster)), "MiB-6-built-in")
}
