function: annotate-pv
reason: A rollback away from a driver needs no such driver, and no source that it could delete. A Released disk is still held.
settings:
  CLUSTERFN_MAPPINGS: ""
  CLUSTERFN_ROLLBACK: example.com/nfs:new.example.com:nfs
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: data
  finalizers: [kubernetes.io/pv-controller]
  annotations:
    pv.kubernetes.io/provisioned-by: new.example.com
    clusterfn.dev/previous-provisioned-by: example.com/nfs
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  nfs: {server: files.example, path: /data}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: released
  annotations:
    pv.kubernetes.io/provisioned-by: new.example.com
    clusterfn.dev/previous-provisioned-by: example.com/nfs
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  nfs: {server: files.example, path: /data}
status: {phase: Released}
---
deliver: ping
expect: |
  patch PersistentVolume/data: restore provisioned-by from new.example.com to example.com/nfs
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: null
        pv.kubernetes.io/provisioned-by: example.com/nfs
  warning PersistentVolume/released DiskWouldBeDeleted: The volume is Released with reclaim policy Delete, so a rewrite could destroy its disk. To keep the disk, set the policy to Retain now; otherwise set CLUSTERFN_ALLOW_DISK_DELETION=true
  swept 2, 1 changed, 1 held
