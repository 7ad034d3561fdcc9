function: annotate-pv
reason: Kubernetes hands a volume with a migrated plugin's name to the driver, so one with that driver's csi source needs nothing.
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: own
  annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  csi: {driver: cinder.csi.openstack.org, volumeHandle: h-1}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: foreign
  annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  csi: {driver: other.example.com, volumeHandle: h-2}
status: {phase: Bound}
---
deliver: ping
expect: |
  warning PersistentVolume/foreign SourceMismatch: The volume's source is csi, but the mapping for kubernetes.io/cinder expects cinder, so the driver would get a handle that is not its own. Check how the volume was made
  swept 2, 1 held
