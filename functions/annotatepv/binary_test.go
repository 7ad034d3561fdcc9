package annotatepv_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/annotatepv"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

const (
	provisionedBy = "pv.kubernetes.io/provisioned-by"
	inTree        = "kubernetes.io/cinder"
	driver        = "cinder.csi.openstack.org"
)

func volumeName(i int) string { return fmt.Sprintf("pv-%05d", i) }

// install starts a cluster with the driver and count Bound volumes.
func install(tb testing.TB, count int) *testbed.Installed {
	tb.Helper()
	installed := testbed.Install(tb, testbed.Start(tb), annotatepv.Function(), nil)
	testbed.Must(tb, installed.Cluster.ApplyYAML(tb.Context(), "{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: "+driver+"}, spec: {}}"))
	inParallel(tb, count, func(i int) error {
		return installed.Cluster.ApplyYAML(tb.Context(), fmt.Sprintf(`{apiVersion: v1, kind: PersistentVolume, metadata: {name: %s, annotations: {%s: %s}},
			spec: {capacity: {storage: 10Gi}, accessModes: [ReadWriteOnce], cinder: {volumeID: disk}}, status: {phase: Bound}}`, volumeName(i), provisionedBy, inTree))
	})
	return installed
}

func inParallel(tb testing.TB, count int, job func(int) error) {
	tb.Helper()
	var jobs errgroup.Group
	jobs.SetLimit(16)
	for i := range count {
		jobs.Go(func() error { return job(i) })
	}
	testbed.Must(tb, jobs.Wait())
}

func TestTheBinary(t *testing.T) {
	binary, installed := testbed.Build(t, "cmd/annotate-pv"), install(t, 1)

	t.Run("patches a volume, logs JSON and stops cleanly", func(t *testing.T) {
		process := installed.Spawn(t, binary)
		testbed.Must(t, source.Post(t.Context(), process.URL, events.FromHint("test", functions.Hint{Ref: functions.PersistentVolumes.Ref("", volumeName(0)), Action: functions.Added})))
		volume, err := testbed.Typed(installed.Cluster).CoreV1().PersistentVolumes().Get(t.Context(), volumeName(0), metav1.GetOptions{})
		if testbed.Must(t, err); volume.Annotations[provisionedBy] != driver {
			t.Errorf("the annotations are %v", volume.Annotations)
		}
		testbed.Must(t, process.Terminate())
		for line := range strings.Lines(process.Log()) {
			if !json.Valid([]byte(line)) {
				t.Errorf("not JSON: %s", line)
			}
		}
	})

	t.Run("makes no API call for a volume that is done", func(t *testing.T) {
		url, requests := installed.Serve(t)
		ref := functions.PersistentVolumes.Ref("", volumeName(0))
		done, err := installed.Cluster.Client.Get(t.Context(), ref)
		testbed.Must(t, err)
		testbed.Must(t, source.Post(t.Context(), url, events.FromHint("test", functions.Hint{Ref: ref, Action: functions.Updated, Object: done})))
		if calls := requests.Take(); len(calls) > 0 {
			t.Error(calls)
		}
	})

	t.Run("does not start with a bad setting, or with no cluster", func(t *testing.T) {
		for setting, want := range map[string]string{"CLUSTERFN_MODE=on": "CLUSTERFN_MODE", "CLUSTERFN_MODE=apply": "set KUBECONFIG"} {
			command := exec.CommandContext(t.Context(), binary)
			command.Env = []string{setting, "LISTEN_ADDRESS=127.0.0.1:0"}
			if output, err := command.CombinedOutput(); err == nil || !strings.Contains(string(output), want) {
				t.Errorf("%s: %v: %s", setting, err, output)
			}
		}
	})
}
