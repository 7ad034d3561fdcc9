function: retain-volumes
reason: A precious volume is retained, and stays so.
include: [volume.yaml]
---
deliver: add PersistentVolume/ledger
expect: |
  patch PersistentVolume/ledger: retain the disk
    spec:
      persistentVolumeReclaimPolicy: Retain
---
edit:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: ledger}
  spec: {persistentVolumeReclaimPolicy: Delete}
expect: |
  patch PersistentVolume/ledger: retain the disk
    spec:
      persistentVolumeReclaimPolicy: Retain
