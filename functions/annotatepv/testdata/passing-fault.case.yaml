function: annotate-pv
reason: A fault of the API server is tried again.
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: data
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Bound}
---
refuse: {request: patch PersistentVolume/data, code: 500, times: 1}
---
deliver: add PersistentVolume/data
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: data
    annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
---
advance: 1s
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: data
    annotations: {pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org}
expect: |
  patch PersistentVolume/data: rewrite provisioned-by from kubernetes.io/cinder to cinder.csi.openstack.org
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/cinder
        pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org
