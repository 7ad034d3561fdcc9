function: node-maintenance
reason: With cordon false, a drain ends although its pods come back.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: web-1, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, cordon: false, drainSpec: {}}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 1 pods are left
  evict Pod/apps/web-1: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
---
put:
  apiVersion: v1
  kind: Pod
  metadata: {name: web-2, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
  spec: {nodeName: n1, containers: [{name: main, image: app}]}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
check:
  apiVersion: v1
  kind: Pod
  metadata: {name: web-2, namespace: apps, deletionGracePeriodSeconds: 30}
expect: |
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 2 of 2 pods are left
  evict Pod/apps/web-2: drain node n1
---
put:
  apiVersion: v1
  kind: Pod
  metadata: {name: web-3, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
  spec: {nodeName: n1, containers: [{name: main, image: app}]}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
expect: |
  patch-status NodeMaintenance/ops/a: Draining: 2 of 2 pods are left
---
delete: [Pod/apps/web-1, Pod/apps/web-2]
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: web-3, namespace: apps, deletionTimestamp: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, message: "The node is ready for maintenance. Came back after eviction, and spared: apps/web-3 (spec.cordon is false)"}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance. Came back after eviction, and spared: apps/web-3 (spec.cordon is false)
  warning NodeMaintenance/ops/a PodCameBack: These pods came back after eviction, and stay on node n1 during its maintenance: apps/web-3 (spec.cordon is false). If they must not run there, remove that cause, or stop what makes them
