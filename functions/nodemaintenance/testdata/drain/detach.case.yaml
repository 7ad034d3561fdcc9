function: node-maintenance
reason: >-
  Ready waits until the evicted pod's volumes have left the node, an ephemeral one included. It does not wait for one
  that a pod which stays uses too, that no evicted pod used, or that is attached elsewhere.
include: [../nodes.yaml]
settings: {CLUSTERFN_WAIT_FOR_DETACH: "true"}
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: db, namespace: apps, labels: {app: db}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec:
  nodeName: n1
  containers: [{name: main, image: app}]
  volumes:
  - {name: data, persistentVolumeClaim: {claimName: data}}
  - {name: logs, persistentVolumeClaim: {claimName: logs}}
  - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: shipper, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec:
  nodeName: n1
  containers: [{name: main, image: app}]
  volumes: [{name: logs, persistentVolumeClaim: {claimName: logs}}]
status: {phase: Running}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: apps}, spec: {volumeName: pv-data, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: logs, namespace: apps}, spec: {volumeName: pv-logs, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: db-scratch, namespace: apps}, spec: {volumeName: pv-scratch, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
---
{apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, metadata: {name: pv-data-n1}, spec: {attacher: disks.example.com, nodeName: n1, source: {persistentVolumeName: pv-data}}}
---
{apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, metadata: {name: pv-logs-n1}, spec: {attacher: disks.example.com, nodeName: n1, source: {persistentVolumeName: pv-logs}}}
---
{apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, metadata: {name: pv-scratch-n1}, spec: {attacher: disks.example.com, nodeName: n1, source: {persistentVolumeName: pv-scratch}}}
---
{apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, metadata: {name: pv-other-n1}, spec: {attacher: disks.example.com, nodeName: n1, source: {persistentVolumeName: pv-other}}}
---
{apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, metadata: {name: pv-data-n2}, spec: {attacher: disks.example.com, nodeName: n2, source: {persistentVolumeName: pv-data}}}
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, spec: {requestorID: driver, nodeName: n1, drainSpec: {podSelector: app=db}}}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the volumes to detach
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 1 pods are left
  evict Pod/apps/db: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
---
purge: [Pod/apps/db, PersistentVolumeClaim/apps/db-scratch]
check: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, status: {conditions: [{reason: Draining}, {type: Held}]}}
expect: |
  patch-status NodeMaintenance/ops/a: Draining: Waiting for volumes to detach: pv-data, pv-scratch
  NodeMaintenance/ops/a waits for volumes to detach
---
delete: VolumeAttachment/pv-data-n1
check: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, status: {conditions: [{reason: Draining}, {type: Held}]}}
expect: |
  patch-status NodeMaintenance/ops/a: Draining: Waiting for volumes to detach: pv-scratch
---
advance: 5m
check: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, status: {conditions: [{reason: Draining}, {type: Held}, {type: Blocked, reason: VolumeNotDetached}]}}
expect: |
  patch-status NodeMaintenance/ops/a: Draining: Waiting for volumes to detach: pv-scratch
  warning NodeMaintenance/ops/a VolumeNotDetached: The drain has taken over 300 s, and goes on. Still attached to node n1: pv-scratch. See kubectl get volumeattachments, and the CSI driver's log. To give up, release the request
---
delete: VolumeAttachment/pv-scratch-n1
check: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, status: {conditions: [{reason: Ready}, {type: Held}]}}
expect: |
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
