function: annotate-pv
reason: The driver must never get the handle of another backend.
settings:
  CLUSTERFN_MAPPINGS: cinder,example.com/old:new.example.com:csi
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: nfs
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  nfs: {server: files.example, path: /data}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: foreign
  annotations:
    pv.kubernetes.io/provisioned-by: example.com/old
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  csi: {driver: other.example.com, volumeHandle: h1}
status: {phase: Bound}
---
deliver: add PersistentVolume/nfs
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: nfs
    annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
expect: |
  warning PersistentVolume/nfs SourceMismatch: The volume's source is nfs, but the mapping for kubernetes.io/cinder expects cinder, so the driver would get a handle that is not its own. Check how the volume was made
---
deliver: add PersistentVolume/foreign
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: foreign
    annotations: {pv.kubernetes.io/provisioned-by: example.com/old}
expect: |
  warning PersistentVolume/foreign SourceMismatch: The volume's spec.csi.driver is "other.example.com", not new.example.com, and cannot be changed. Map it to that driver, or leave it
