function: annotate-pv
reason: Kubernetes keeps its finalizer on a volume of an unmigrated plugin, and ignores it under any other name, so the cures differ.
settings:
  CLUSTERFN_MAPPINGS: kubernetes.io/rbd:new.example.com:csi, example.com/old:new.example.com:csi
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: new.example.com}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: in-tree
  finalizers: [kubernetes.io/pv-controller]
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/rbd
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  csi: {driver: new.example.com, volumeHandle: h1}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: external
  finalizers: [kubernetes.io/pv-controller]
  annotations:
    pv.kubernetes.io/provisioned-by: example.com/old
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  csi: {driver: new.example.com, volumeHandle: h1}
status: {phase: Bound}
---
deliver: ping
expect: |
  warning PersistentVolume/external InTreeFinalizer: Nothing would remove the finalizer kubernetes.io/pv-controller after a rewrite. Remove it by hand
  warning PersistentVolume/in-tree InTreeFinalizer: Nothing would remove the finalizer kubernetes.io/pv-controller after a rewrite. Kubernetes puts it back while the reclaim policy is Delete: set Retain, and set Delete again after the rewrite
  swept 2, 2 held
