# https://github.com/kubernetes/kubernetes/issues/122302
function: retain-volumes.fn.yaml
brief: true
reason: Only a labelled volume is kept. An edit back is undone, and removing the label undoes nothing.
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: data, labels: {clusterfn.dev/retain-volumes: "true"}},
  spec: {persistentVolumeReclaimPolicy: Delete, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], csi: {driver: disk.example.com, volumeHandle: one}}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: scratch},
  spec: {persistentVolumeReclaimPolicy: Delete, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], csi: {driver: disk.example.com, volumeHandle: two}}}
---
deliver: ping
check: {apiVersion: v1, kind: PersistentVolume, metadata: {name: scratch}, spec: {persistentVolumeReclaimPolicy: Delete}}
expect: |
  patch PersistentVolume/data: set spec.persistentVolumeReclaimPolicy
  swept 1, 1 changed
---
edit: {apiVersion: v1, kind: PersistentVolume, metadata: {name: data}, spec: {persistentVolumeReclaimPolicy: Delete}}
expect: |
  patch PersistentVolume/data: set spec.persistentVolumeReclaimPolicy
---
edit: {apiVersion: v1, kind: PersistentVolume, metadata: {name: data, labels: {clusterfn.dev/retain-volumes: null}}}
check: {apiVersion: v1, kind: PersistentVolume, metadata: {name: data}, spec: {persistentVolumeReclaimPolicy: Retain}}
