function: annotate-pv
reason: Neither an Available volume nor a Released one that is retained can lose its disk.
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: spare
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: kept
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  cinder: {volumeID: disk-1}
status: {phase: Released}
---
deliver: add PersistentVolume/spare
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: spare
    annotations: {pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org}
expect: |
  patch PersistentVolume/spare: rewrite provisioned-by from kubernetes.io/cinder to cinder.csi.openstack.org
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/cinder
        pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org
---
deliver: add PersistentVolume/kept
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: kept
    annotations: {pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org}
expect: |
  patch PersistentVolume/kept: rewrite provisioned-by from kubernetes.io/cinder to cinder.csi.openstack.org
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/cinder
        pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org
