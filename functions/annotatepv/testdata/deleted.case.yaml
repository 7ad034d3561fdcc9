function: annotate-pv
reason: A volume that is going is never written. If it goes before its claim and no provisioner waits for it, its disk is named.
settings:
  CLUSTERFN_MAPPINGS: cinder,example.com/old:new.example.com:csi
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: leaking
  deletionTimestamp: 2026-01-01T00:00:00Z
  annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: rewritten
  annotations: {pv.kubernetes.io/provisioned-by: new.example.com, clusterfn.dev/previous-provisioned-by: example.com/old}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  csi: {driver: new.example.com, volumeHandle: h-7}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: awaited
  deletionTimestamp: 2026-01-01T00:00:00Z
  finalizers: [external-provisioner.volume.kubernetes.io/finalizer]
  annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: retained
  deletionTimestamp: 2026-01-01T00:00:00Z
  annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  cinder: {volumeID: disk-1}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: disk-deleted
  deletionTimestamp: 2026-01-01T00:00:00Z
  annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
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
  name: unmapped
  deletionTimestamp: 2026-01-01T00:00:00Z
  annotations: {pv.kubernetes.io/provisioned-by: example.com/other}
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
    name: leaking
    annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
expect: |
  warning PersistentVolume/leaking DiskWillLeak: The volume was deleted before its claim, and has no provisioner's finalizer, so it will go and leave its disk: cinder volumeID="disk-1". Once the claim is gone, delete that disk by hand
  swept 6, 1 held
---
delete: PersistentVolume/rewritten
expect: |
  warning PersistentVolume/rewritten DiskWillLeak: The volume was deleted before its claim, and has no provisioner's finalizer, so it will go and leave its disk: csi driver="new.example.com" volumeHandle="h-7". Once the claim is gone, delete that disk by hand
---
deliver: update PersistentVolume/gone
