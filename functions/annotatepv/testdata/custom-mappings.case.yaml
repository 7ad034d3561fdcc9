function: annotate-pv
reason: A custom mapping states its source field.
settings:
  CLUSTERFN_MAPPINGS: kubernetes.io/rbd:rbd.csi.ceph.com:rbd, example.com/old:new.example.com:csi
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: rbd.csi.ceph.com}, spec: {}}
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: new.example.com}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: ceph
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/rbd
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  rbd: {monitors: [ceph.example], image: i}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: renamed
  annotations:
    pv.kubernetes.io/provisioned-by: example.com/old
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  csi: {driver: new.example.com, volumeHandle: h1}
status: {phase: Bound}
---
deliver: add PersistentVolume/ceph
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: ceph
    annotations: {pv.kubernetes.io/provisioned-by: rbd.csi.ceph.com}
expect: |
  patch PersistentVolume/ceph: rewrite provisioned-by from kubernetes.io/rbd to rbd.csi.ceph.com
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/rbd
        pv.kubernetes.io/provisioned-by: rbd.csi.ceph.com
---
deliver: add PersistentVolume/renamed
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: renamed
    annotations: {pv.kubernetes.io/provisioned-by: new.example.com}
expect: |
  patch PersistentVolume/renamed: rewrite provisioned-by from example.com/old to new.example.com
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: example.com/old
        pv.kubernetes.io/provisioned-by: new.example.com
