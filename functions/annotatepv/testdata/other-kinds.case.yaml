function: annotate-pv
reason: Claims, classes and events of other kinds are never our business.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  namespace: default
  name: data
  annotations: {volume.kubernetes.io/storage-provisioner: kubernetes.io/cinder}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: old}, provisioner: kubernetes.io/cinder}
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
deliver: add PersistentVolumeClaim/default/data
---
deliver: add StorageClass/old
---
deliver: ping
expect: |
  swept 0
