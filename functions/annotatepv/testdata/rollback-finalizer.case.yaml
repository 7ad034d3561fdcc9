function: annotate-pv
reason: A driver removes its finalizer only from its own volumes, so a rollback to another provisioner waits until it has.
brief: true
settings:
  CLUSTERFN_MAPPINGS: ""
  CLUSTERFN_ROLLBACK: cinder,example.com/old:new.example.com:csi
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: external
  finalizers: [external-provisioner.volume.kubernetes.io/finalizer]
  annotations: {pv.kubernetes.io/provisioned-by: new.example.com, clusterfn.dev/previous-provisioned-by: example.com/old}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  csi: {driver: new.example.com, volumeHandle: h-1}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: migrated
  finalizers: [external-provisioner.volume.kubernetes.io/finalizer]
  annotations: {pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org, clusterfn.dev/previous-provisioned-by: kubernetes.io/cinder}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Bound}
---
deliver: ping
expect: |
  warning PersistentVolume/external DriverFinalizer: After a rollback new.example.com would no longer remove the finalizer external-provisioner.volume.kubernetes.io/finalizer, and the volume could hang in Terminating. Set the reclaim policy to Retain, and back once it is rolled back. If the driver is gone, remove the finalizer by hand
  patch PersistentVolume/migrated: restore provisioned-by from cinder.csi.openstack.org to kubernetes.io/cinder
  swept 2, 1 changed, 1 held
---
edit: {apiVersion: v1, kind: PersistentVolume, metadata: {name: external}, spec: {persistentVolumeReclaimPolicy: Retain}}
---
# The driver's provisioner does this.
edit: {apiVersion: v1, kind: PersistentVolume, metadata: {name: external, finalizers: [kubernetes.io/pv-protection]}}
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: external
    annotations: {pv.kubernetes.io/provisioned-by: example.com/old}
expect: |
  patch PersistentVolume/external: restore provisioned-by from new.example.com to example.com/old
