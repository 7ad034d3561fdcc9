function: annotate-pv
reason: A rollback restores only what we stored, and only while the volume is as we left it.
settings:
  CLUSTERFN_MAPPINGS: ""
  CLUSTERFN_ROLLBACK: cinder
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: ours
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
apiVersion: v1
kind: PersistentVolume
metadata:
  name: never-ours
  annotations:
    pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org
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
  name: changed-since
  annotations:
    pv.kubernetes.io/provisioned-by: example.com/other
    clusterfn.dev/previous-provisioned-by: kubernetes.io/cinder
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Bound}
---
deliver: update PersistentVolume/ours
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: ours
    annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
expect: |
  patch PersistentVolume/ours: restore provisioned-by from cinder.csi.openstack.org to kubernetes.io/cinder
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: null
        pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
---
deliver: ping
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: never-ours
    annotations: {pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org}
expect: |
  swept 3
