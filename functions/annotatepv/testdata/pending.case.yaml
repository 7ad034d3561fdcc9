function: annotate-pv
reason: A Pending volume is left to its next event.
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: new
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Pending}
---
deliver: add PersistentVolume/new
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: new
    annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
expect: |
  PersistentVolume/new waits for the volume to leave Pending
---
edit:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: new}
  status: {phase: Bound}
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: new
    annotations: {pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org}
expect: |
  patch PersistentVolume/new: rewrite provisioned-by from kubernetes.io/cinder to cinder.csi.openstack.org
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/cinder
        pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org
