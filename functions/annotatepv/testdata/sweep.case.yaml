function: annotate-pv
reason: The sweep finds volumes older than the source, and one failure stops no other.
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: a
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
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
  name: b
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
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
  name: c
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Bound}
---
refuse: {request: patch PersistentVolume/b}
---
deliver: ping
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: c
    annotations: {pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org}
expect: |
  patch PersistentVolume/a: rewrite provisioned-by from kubernetes.io/cinder to cinder.csi.openstack.org
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/cinder
        pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org
  refused: patch PersistentVolume/b
  warning PersistentVolume/b Forbidden: cannot patch PersistentVolume/b: refused by the case. If a right is missing, render and apply the manifests again; clusterfn doctor checks each right
  patch PersistentVolume/c: rewrite provisioned-by from kubernetes.io/cinder to cinder.csi.openstack.org
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/cinder
        pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org
  swept 3, 2 changed, 1 failed
---
stopRefusing: true
---
deliver: ping
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: b
    annotations: {pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org}
expect: |
  patch PersistentVolume/b: rewrite provisioned-by from kubernetes.io/cinder to cinder.csi.openstack.org
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/cinder
        pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org
  swept 3, 1 changed
