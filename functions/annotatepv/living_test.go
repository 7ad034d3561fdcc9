package annotatepv_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/functions/annotatepv"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

const (
	migratedTo      = "pv.kubernetes.io/migrated-to"
	inTreeFinalizer = "kubernetes.io/pv-controller"

	cinderPlugin, cinderDriver, cinderSource = "kubernetes.io/cinder", "cinder.csi.openstack.org", "cinder: {volumeID: disk}"
	newDriver, csiSource                     = "new.example.com", "csi: {driver: new.example.com, volumeHandle: disk}"

	livingMappings = "cinder, aws-ebs, kubernetes.io/rbd:new.example.com:csi, example.com/old:new.example.com:csi, example.com/nfs:new.example.com:nfs"
	retain         = `{"spec": {"persistentVolumeReclaimPolicy": "Retain"}}`
)

// Each hold and cure, beside the real PersistentVolume controller. No CSI provisioner runs.
func TestSlowLivingVolumes(t *testing.T) {
	installed := testbed.Living(t, annotatepv.Function(), map[string]string{"CLUSTERFN_MAPPINGS": livingMappings})
	addDriver(t, installed, cinderDriver)
	addDriver(t, installed, newDriver)

	// These are made before the function runs, to see what Kubernetes does with them alone.
	for _, name := range []string{"bound", "released"} {
		livingVolume{t, installed, name}.bind(cinderPlugin, cinderSource, inTreeFinalizer).until("migrated", func(pv *corev1.PersistentVolume) bool {
			return pv.Annotations[migratedTo] == cinderDriver && !hasInTreeFinalizer(pv)
		})
	}
	livingVolume{t, installed, "released"}.release(corev1.VolumeReleased)
	livingVolume{t, installed, "unmigrated"}.bind("kubernetes.io/rbd", csiSource).until("given the finalizer", hasInTreeFinalizer)
	livingVolume{t, installed, "failed"}.bind("kubernetes.io/rbd", csiSource).release(corev1.VolumeFailed)
	livingVolume{t, installed, "renamed"}.bind("example.com/old", csiSource).release(corev1.VolumeReleased)

	t.Run("forward", func(t *testing.T) {
		url, _ := installed.Serve(t)
		installed.Feed(t, url)
		testbed.Ping(t, url)
		for name, life := range lives {
			t.Run(name, func(t *testing.T) { life(livingVolume{t, installed, name}) })
		}
	})

	t.Run("a rollback leaves a migrated volume with its driver", func(t *testing.T) {
		back := testbed.Install(t, installed.Cluster, annotatepv.Function(), map[string]string{"CLUSTERFN_MAPPINGS": "", "CLUSTERFN_ROLLBACK": "cinder"})
		url, _ := back.Serve(t)
		testbed.Ping(t, url)
		livingVolume{t, installed, "bound"}.until("restored, and marked as migrated again", func(pv *corev1.PersistentVolume) bool {
			return pv.Annotations[provisionedBy] == cinderPlugin && pv.Annotations[migratedTo] == cinderDriver && pv.Status.Phase == corev1.VolumeBound
		})
	})
}

// lives are keyed by the volume's name.
var lives = map[string]func(livingVolume){
	"bound": func(v livingVolume) {
		v.until("rewritten, bound, and rid of migrated-to", func(pv *corev1.PersistentVolume) bool {
			return pv.Annotations[provisionedBy] == cinderDriver && pv.Annotations[migratedTo] == "" && pv.Status.Phase == corev1.VolumeBound
		})
	},
	"released": func(v livingVolume) {
		if held := v.held("DiskWouldBeDeleted", "rewritten or not"); held.Annotations[migratedTo] != cinderDriver {
			v.Errorf("the warning says that the driver has the volume already, but its annotations are %v", held.Annotations)
		}
		v.patch(retain).rewritten(cinderDriver)
	},
	"renamed": func(v livingVolume) {
		if held := v.held("DiskWouldBeDeleted", "a rewrite could destroy"); held.Annotations[migratedTo] != "" {
			v.Errorf("the hold should keep the driver away, but the annotations are %v", held.Annotations)
		}
		v.patch(retain).rewritten(newDriver)
	},
	"unmigrated": func(v livingVolume) {
		v.held("InTreeFinalizer", "set Retain")
		v.patch(retain).rewritten(newDriver).patch(`{"spec": {"persistentVolumeReclaimPolicy": "Delete"}}`).release(corev1.VolumeReleased).remove()
	},
	"failed": func(v livingVolume) {
		v.held("VolumeFailed", "Retain")
		v.patch(retain).rewritten(newDriver).remove()
	},
	"leftover-finalizer": func(v livingVolume) {
		v.bind("example.com/old", csiSource, inTreeFinalizer).held("InTreeFinalizer", "Remove it by hand")
		v.patch(`{"metadata": {"finalizers": ["kubernetes.io/pv-protection"]}}`).rewritten(newDriver).release(corev1.VolumeReleased).remove()
	},
	"nfs": func(v livingVolume) {
		v.bind("example.com/nfs", "nfs: {server: files.example, path: /data}").held("SourceUnsupported", "would leak")
	},
	"wrong-source": func(v livingVolume) {
		v.bind(cinderPlugin, csiSource).held("SourceMismatch", "expects cinder")
	},
	"no-driver": func(v livingVolume) {
		v.bind("kubernetes.io/aws-ebs", "awsElasticBlockStore: {volumeID: vol-1}").held("DriverMissing", "Install")
		addDriver(v.T, v.installed, "ebs.csi.aws.com")
		v.rewritten("ebs.csi.aws.com")
	},
	// No mapping names this plugin, so the function stays out of the race.
	"finalizer-returns": func(v livingVolume) {
		v.bind("kubernetes.io/glusterfs", csiSource).until("given the finalizer", hasInTreeFinalizer)
		v.patch(`{"metadata": {"finalizers": ["kubernetes.io/pv-protection"]}}`).until("given the finalizer again", hasInTreeFinalizer)
	},
}

func addDriver(t *testing.T, installed *testbed.Installed, name string) {
	t.Helper()
	testbed.Must(t, installed.Cluster.ApplyYAML(t.Context(), fmt.Sprintf("{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: %s}, spec: {}}", name)))
}

func hasInTreeFinalizer(pv *corev1.PersistentVolume) bool {
	return slices.Contains(pv.Finalizers, inTreeFinalizer)
}

// livingVolume is a PersistentVolume and its claim of the same name.
type livingVolume struct {
	*testing.T
	installed *testbed.Installed
	name      string
}

// bind makes both, with the reclaim policy Delete, and waits for the controller to bind them.
func (v livingVolume) bind(provisioner, source string, finalizers ...string) livingVolume {
	v.Helper()
	testbed.Must(v, v.installed.Cluster.ApplyYAML(v.Context(), fmt.Sprintf(`
apiVersion: v1
kind: PersistentVolume
metadata: {name: %[1]s, finalizers: %[2]v, annotations: {%[3]s: %[4]s}}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Delete, claimRef: {namespace: default, name: %[1]s}, %[5]s}
`, v.name, finalizers, provisionedBy, provisioner, source)))
	v.until("available", func(pv *corev1.PersistentVolume) bool { return pv.Status.Phase == corev1.VolumeAvailable })
	testbed.Must(v, v.installed.Cluster.ApplyYAML(v.Context(), fmt.Sprintf(`{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: default, name: %s},
  spec: {volumeName: %[1]s, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`, v.name)))
	return v.until("bound", func(pv *corev1.PersistentVolume) bool { return pv.Status.Phase == corev1.VolumeBound })
}

func (v livingVolume) release(want corev1.PersistentVolumePhase) livingVolume {
	v.Helper()
	testbed.Must(v, testbed.Typed(v.installed.Cluster).CoreV1().PersistentVolumeClaims(metav1.NamespaceDefault).Delete(v.Context(), v.name, metav1.DeleteOptions{}))
	return v.until(string(want), func(pv *corev1.PersistentVolume) bool { return pv.Status.Phase == want })
}

// remove deletes the volume, and waits to see that no finalizer keeps it.
func (v livingVolume) remove() {
	v.Helper()
	testbed.Must(v, testbed.Typed(v.installed.Cluster).CoreV1().PersistentVolumes().Delete(v.Context(), v.name, metav1.DeleteOptions{}))
	v.until("gone", func(pv *corev1.PersistentVolume) bool { return pv == nil })
}

func (v livingVolume) patch(body string) livingVolume {
	v.Helper()
	_, err := testbed.Typed(v.installed.Cluster).CoreV1().PersistentVolumes().Patch(v.Context(), v.name, types.MergePatchType, []byte(body), metav1.PatchOptions{})
	testbed.Must(v, err)
	return v
}

// get returns nil if the volume is gone.
func (v livingVolume) get() *corev1.PersistentVolume {
	v.Helper()
	pv, err := testbed.Typed(v.installed.Cluster).CoreV1().PersistentVolumes().Get(v.Context(), v.name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	testbed.Must(v, err)
	return pv
}

func (v livingVolume) until(described string, reached func(*corev1.PersistentVolume) bool) livingVolume {
	v.Helper()
	testbed.Eventually(v, func() error {
		if pv := v.get(); !reached(pv) {
			return fmt.Errorf("%s is not %s: %v", v.name, described, pv)
		}
		return nil
	})
	return v
}

func (v livingVolume) rewritten(driver string) livingVolume {
	v.Helper()
	return v.until("rewritten", func(pv *corev1.PersistentVolume) bool { return pv.Annotations[provisionedBy] == driver })
}

// held waits for a Warning, and returns the volume, which must not have been rewritten.
func (v livingVolume) held(reason, words string) *corev1.PersistentVolume {
	v.Helper()
	testbed.Eventually(v, func() error {
		events, err := testbed.Typed(v.installed.Cluster).CoreV1().Events(metav1.NamespaceDefault).List(v.Context(), metav1.ListOptions{
			FieldSelector: "involvedObject.name=" + v.name + ",reason=" + reason,
		})
		if err == nil && (len(events.Items) != 1 || !strings.Contains(events.Items[0].Message, words)) {
			return fmt.Errorf("want one %s that says %q, got %v", reason, words, events.Items)
		}
		return err
	})
	pv := v.get()
	if previous := pv.Annotations["clusterfn.dev/previous-provisioned-by"]; previous != "" {
		v.Fatalf("%s was rewritten from %s despite its hold", v.name, previous)
	}
	return pv
}
