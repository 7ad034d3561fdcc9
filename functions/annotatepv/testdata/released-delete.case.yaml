function: annotate-pv
reason: A rewrite could destroy this disk, so it is held until the policy is Retain.
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: old
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Released}
---
deliver: add PersistentVolume/old
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: old
    annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
expect: |
  warning PersistentVolume/old DiskWouldBeDeleted: The volume is Released with reclaim policy Delete, so cinder.csi.openstack.org may destroy its disk at any time, rewritten or not. To keep the disk, set the policy to Retain now; otherwise set CLUSTERFN_ALLOW_DISK_DELETION=true
---
# The warning is not repeated.
deliver: ping
expect: |
  swept 1, 1 held
---
edit:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: old}
  spec: {persistentVolumeReclaimPolicy: Retain}
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: old
    annotations: {pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org}
expect: |
  patch PersistentVolume/old: rewrite provisioned-by from kubernetes.io/cinder to cinder.csi.openstack.org
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/cinder
        pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org
