function: annotate-pv
reason: After a rewrite nothing would remove the in-tree finalizer, so the function waits for it to go.
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: cinder.csi.openstack.org}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: data
  finalizers: [kubernetes.io/pv-controller, kubernetes.io/pv-protection]
  annotations:
    pv.kubernetes.io/provisioned-by: kubernetes.io/cinder
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  cinder: {volumeID: disk-1}
status: {phase: Bound}
---
deliver: add PersistentVolume/data
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: data
    annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
expect: |
  warning PersistentVolume/data InTreeFinalizer: Nothing would remove the finalizer kubernetes.io/pv-controller after a rewrite. Kubernetes removes it once the plugin is migrated; check that kube-controller-manager runs
---
edit:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: data, finalizers: [kubernetes.io/pv-protection]}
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
