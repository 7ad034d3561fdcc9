package nodemaintenance_test

import (
	"fmt"
	"testing"

	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// Kubernetes' own controller makes and deletes the VolumeAttachments. The test is the CSI attacher, whose finalizer
// keeps one until the disk is detached.
func TestSlowReadyWaitsForDetach(t *testing.T) {
	installed := testbed.Living(t, nodemaintenance.Function(), map[string]string{"CLUSTERFN_WAIT_FOR_DETACH": "true"})
	s := scene{&bed{t, installed, installed.Cluster.Client}, "storage"}
	s.serve()
	s.addNode(s.name)
	testbed.Must(s, s.patch(functions.VerbPatch, functions.Nodes.Ref("", s.name),
		`{"metadata":{"annotations":{"volumes.kubernetes.io/controller-managed-attach-detach":"true"}}}`))
	evicted := s.runWithDisk("Deployment", "database")
	s.runWithDisk("DaemonSet", "logs")
	s.awaitPods(s.name, 2)

	s.request("drainSpec: {}")
	s.awaitAttachment("database", func(a storagev1.VolumeAttachment) bool { return a.DeletionTimestamp != nil })
	s.awaitMessage(s.name, "Waiting for volumes to detach: database")
	if r, err := s.read(s.name); err != nil || r.Is(api.ConditionReady) {
		t.Fatalf("with a volume still attached, the request is %+v (%v)", r, err)
	}

	testbed.Must(s, s.patch(functions.VerbPatch, evicted, `{"metadata":{"finalizers":null}}`))
	s.awaitMessage(s.name, "ready for maintenance")
	s.awaitAttachment("logs", func(a storagev1.VolumeAttachment) bool { return a.DeletionTimestamp == nil })
}

// runWithDisk starts a workload with a CSI volume of the same name, and returns the volume's attachment.
func (s scene) runWithDisk(kind, name string) functions.Ref {
	s.Helper()
	s.apply(`{apiVersion: v1, kind: PersistentVolume, metadata: {name: %s},
		spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], csi: {driver: disk.example.com, volumeHandle: %[1]s}}}`, name)
	s.apply(`{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: %s, namespace: SCENE},
		spec: {volumeName: %[1]s, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`, name)
	s.run(kind, name, "", fmt.Sprintf("volumes: [{name: disk, persistentVolumeClaim: {claimName: %s}}]", name))
	attachment := s.awaitAttachment(name, func(storagev1.VolumeAttachment) bool { return true })
	testbed.Must(s, s.patch(functions.VerbPatch, attachment, `{"metadata":{"finalizers":["example.com/attacher"]}}`))
	testbed.Must(s, s.patch(functions.VerbPatchStatus, attachment, `{"status":{"attached":true}}`))
	return attachment
}

func (s scene) awaitAttachment(volume string, wanted func(storagev1.VolumeAttachment) bool) (ref functions.Ref) {
	s.Helper()
	testbed.Eventually(s, func() error {
		found, err := testbed.Typed(s.Cluster).StorageV1().VolumeAttachments().List(s.Context(), metav1.ListOptions{})
		if err != nil {
			return err
		}
		for _, a := range found.Items {
			if *a.Spec.Source.PersistentVolumeName == volume && wanted(a) {
				ref = functions.VolumeAttachments.Ref("", a.Name)
				return nil
			}
		}
		return fmt.Errorf("volume %s has no such attachment among %v", volume, found.Items)
	})
	return ref
}
