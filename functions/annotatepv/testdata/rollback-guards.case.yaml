function: annotate-pv
reason: A rollback changes who deletes the disk too, so it is held for a Released volume, and for a migrated plugin whose driver is missing.
settings:
  CLUSTERFN_MAPPINGS: ""
  CLUSTERFN_ROLLBACK: cinder
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: released
  annotations:
    pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org
    clusterfn.dev/previous-provisioned-by: kubernetes.io/cinder
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Released}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: no-driver
  annotations:
    pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org
    clusterfn.dev/previous-provisioned-by: kubernetes.io/cinder
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Bound}
---
deliver: ping
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: released
    annotations: {pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org}
expect: |
  warning PersistentVolume/no-driver DriverMissing: There is no CSIDriver cinder.csi.openstack.org, so the driver may not be installed. Install it, or create that object if it runs without one. This hold keeps no disk from a driver that runs: only the reclaim policy Retain does
  warning PersistentVolume/released DiskWouldBeDeleted: The volume is Released with reclaim policy Delete, so cinder.csi.openstack.org may destroy its disk at any time, rewritten or not. To keep the disk, set the policy to Retain now; otherwise set CLUSTERFN_ALLOW_DISK_DELETION=true
  swept 2, 2 held
