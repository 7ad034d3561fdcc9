function: annotate-pv
reason: A custom mapping states its source field.
settings:
  CLUSTERFN_MAPPINGS: example.com/cinder:cinder.csi.openstack.org:cinder, example.com/old:new.example.com:csi
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: new.example.com}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: external
  annotations:
    pv.kubernetes.io/provisioned-by: example.com/cinder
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
deliver: add PersistentVolume/external
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: external
    annotations: {pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org}
expect: |
  patch PersistentVolume/external: rewrite provisioned-by from example.com/cinder to cinder.csi.openstack.org
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: example.com/cinder
        pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org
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
