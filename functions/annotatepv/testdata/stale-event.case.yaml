function: annotate-pv
reason: The payload says Bound, but only the live volume counts.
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
status: {phase: Released}
---
deliver:
  specversion: "1.0"
  id: late
  source: https://kubernetes.default.svc
  type: dev.knative.apiserver.resource.update
  datacontenttype: application/json
  data:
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
check:
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: data
    annotations: {pv.kubernetes.io/provisioned-by: kubernetes.io/cinder}
expect: |
  warning PersistentVolume/data DiskWouldBeDeleted: The volume is Released with reclaim policy Delete, so cinder.csi.openstack.org may destroy its disk at any time, rewritten or not. To keep the disk, set the policy to Retain now; otherwise set CLUSTERFN_ALLOW_DISK_DELETION=true
