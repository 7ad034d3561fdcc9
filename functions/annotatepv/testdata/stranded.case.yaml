function: annotate-pv
reason: A volume that was handed to a driver which cannot delete it is named, with the way back.
settings:
  CLUSTERFN_MAPPINGS: example.com/nfs:new.example.com:nfs
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: new.example.com}, spec: {}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: data
  annotations:
    pv.kubernetes.io/provisioned-by: new.example.com
    clusterfn.dev/previous-provisioned-by: example.com/nfs
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  nfs: {server: files.example, path: /data}
status: {phase: Bound}
---
deliver: update PersistentVolume/data
expect: |
  warning PersistentVolume/data SourceUnsupported: The volume was handed to new.example.com, which cannot delete nfs volumes, so its disk would leak. Move the mapping for example.com/nfs from CLUSTERFN_MAPPINGS to CLUSTERFN_ROLLBACK
