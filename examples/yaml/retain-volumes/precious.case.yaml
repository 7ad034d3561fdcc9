function: retain-volumes.fn.yaml
reason: A precious volume is retained, and stays so, also once its label is gone. Others are left alone.
include: [objects.yaml]
---
deliver: ping
check: {apiVersion: v1, kind: PersistentVolume, metadata: {name: scratch}, spec: {persistentVolumeReclaimPolicy: Delete}}
expect: |
  patch PersistentVolume/ledger: set spec.persistentVolumeReclaimPolicy
    spec:
      persistentVolumeReclaimPolicy: Retain
  swept 1, 1 changed
---
edit: {apiVersion: v1, kind: PersistentVolume, metadata: {name: ledger}, spec: {persistentVolumeReclaimPolicy: Delete}}
expect: |
  patch PersistentVolume/ledger: set spec.persistentVolumeReclaimPolicy
    spec:
      persistentVolumeReclaimPolicy: Retain
---
edit: {apiVersion: v1, kind: PersistentVolume, metadata: {name: ledger, labels: {example.com/precious: null}}}
check: {apiVersion: v1, kind: PersistentVolume, metadata: {name: ledger}, spec: {persistentVolumeReclaimPolicy: Retain}}
