function: annotate-pv
reason: The controller manager owns migrated-to. It may name the target, but no other driver.
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: same
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
    pv.kubernetes.io/migrated-to: cinder.csi.openstack.org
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
  name: other
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
    pv.kubernetes.io/migrated-to: ebs.csi.aws.com
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Bound}
---
deliver: add PersistentVolume/same
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: same
    annotations: {pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org}
expect: |
  patch PersistentVolume/same: rewrite provisioned-by from kubernetes.io/cinder to cinder.csi.openstack.org
    metadata:
      annotations:
        clusterfn.dev/previous-provisioned-by: kubernetes.io/cinder
        pv.kubernetes.io/provisioned-by: cinder.csi.openstack.org
---
deliver: add PersistentVolume/other
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: other
    annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
expect: |
  warning PersistentVolume/other MigratedElsewhere: pv.kubernetes.io/migrated-to is "ebs.csi.aws.com", not cinder.csi.openstack.org. Find out which driver owns the disk, and correct the mapping
