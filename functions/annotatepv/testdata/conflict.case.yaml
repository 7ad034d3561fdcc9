function: annotate-pv
reason: A volume released between the decision and the patch is judged again, and held.
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: data
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Bound}
---
before: patch PersistentVolume/data
lost: true
edit:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: data}
  status: {phase: Released}
---
deliver: add PersistentVolume/data
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: data
    annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
expect: |
  conflict: patch PersistentVolume/data
  warning PersistentVolume/data DiskWouldBeDeleted: The volume is Released with reclaim policy Delete, so cinder.csi.openstack.org may destroy its disk at any time, rewritten or not. To keep the disk, set the policy to Retain now; otherwise set CLUSTERFN_ALLOW_DISK_DELETION=true
