function: annotate-pv
reason: Without the driver a released disk would leak. Its arrival wakes the volumes held for it.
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
deliver: add PersistentVolume/a
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: a
    annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
expect: |
  warning PersistentVolume/a DriverMissing: There is no CSIDriver cinder.csi.openstack.org, so the driver may not be installed. Install it, or create that object if it runs without one. This hold keeps no disk from a driver that runs: only the reclaim policy Retain does
---
# Another driver wakes nothing.
put: {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: other.example.com}, spec: {}}
---
put: {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: b
    annotations: {pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org}
expect: |
  patch PersistentVolume/a: rewrite provisioned-by from kubernetes.io/cinder to cinder.csi.openstack.org
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/cinder
        pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org
  patch PersistentVolume/b: rewrite provisioned-by from kubernetes.io/cinder to cinder.csi.openstack.org
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/cinder
        pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org
  swept 2, 2 changed
