package nodemaintenance_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/cases"
)

// timeUpdate times replay --update of a case in which requests are filed one step at a time.
func timeUpdate(b *testing.B, requests int) time.Duration {
	var nodes, steps strings.Builder
	for i := range requests {
		fmt.Fprintf(&nodes, "---\n{apiVersion: v1, kind: Node, metadata: {name: n%d}}\n", i)
		fmt.Fprintf(&steps, "---\nput: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: r%d, namespace: ops}, "+
			"spec: {requestorID: driver, nodeName: n%[1]d}}\n", i)
	}
	path := filepath.Join(b.TempDir(), "queue"+cases.Suffix)
	testbed.Must(b, os.WriteFile(path, []byte("function: node-maintenance\nbrief: true\n"+nodes.String()+steps.String()), 0o600))
	start := time.Now()
	c, err := cases.Read(path, []functions.Function{nodemaintenance.Function()})
	testbed.Must(b, err)
	_, err = c.Update(b.Context())
	testbed.Must(b, err)
	return time.Since(start)
}

func BenchmarkReplayUpdate(b *testing.B) {
	few, many := timeUpdate(b, 100), timeUpdate(b, 1000)
	b.Logf("100 requests %.2f s; 1,000 requests %.2f s", few.Seconds(), many.Seconds())
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(many)/float64(few), "x-time-of-100")
}
