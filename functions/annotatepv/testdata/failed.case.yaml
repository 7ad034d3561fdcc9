function: annotate-pv
reason: The annotation would not free a Failed volume, and status is never written.
settings:
  CLUSTERFN_ALLOW_DISK_DELETION: true
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: broken
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Failed}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: retained
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  cinder: {volumeID: disk-1}
status: {phase: Failed}
---
deliver: add PersistentVolume/broken
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: broken
    annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
expect: |
  warning PersistentVolume/broken VolumeFailed: The volume is Failed, and no provisioner deletes a Failed volume whatever its annotation. Delete the disk and the volume by hand, or set its policy to Retain
---
deliver: add PersistentVolume/retained
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: retained
    annotations: {pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org}
expect: |
  patch PersistentVolume/retained: rewrite provisioned-by from kubernetes.io/cinder to cinder.csi.openstack.org
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/cinder
        pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org
