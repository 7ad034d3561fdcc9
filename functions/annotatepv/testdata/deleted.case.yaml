function: annotate-pv
reason: A volume that is going, or gone, is left alone.
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: going
  deletionTimestamp: 2026-01-01T00:00:00Z
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Bound}
---
deliver: update PersistentVolume/going
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: going
    annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
---
deliver: update PersistentVolume/gone
