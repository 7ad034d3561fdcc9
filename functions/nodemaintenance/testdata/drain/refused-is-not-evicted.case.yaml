function: node-maintenance
reason: Pods that left after their eviction was refused make no newcomer a replacement.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: web-1, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}], tolerations: [{operator: Exists}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
refuse: {request: evict Pod/apps/web-*, code: 429, message: 'admission webhook "guard.example.com" denied the request: not yet'}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, drainSpec: {}}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 1 pods are left
  refused: evict Pod/apps/web-1
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 1 pods are left
  warning NodeMaintenance/ops/a EvictionRefused: The eviction of pod apps/web-1 was refused, and is tried again: admission webhook "guard.example.com" denied the request: not yet
  NodeMaintenance/ops/a waits for pods to leave
  refused: evict Pod/apps/web-1
  refused: evict Pod/apps/web-1
  refused: evict Pod/apps/web-1
---
put:
  apiVersion: v1
  kind: Pod
  metadata: {name: web-2, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
  spec: {nodeName: n1, containers: [{name: main, image: app}], tolerations: [{operator: Exists}]}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
expect: |
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 2 of 2 pods are left
  refused: evict Pod/apps/web-2
  refused: evict Pod/apps/web-1
  patch NodeMaintenance/ops/a: record the evictions
  refused: evict Pod/apps/web-1
  refused: evict Pod/apps/web-2
---
delete: Pod/apps/web-1
expect: |
  patch-status NodeMaintenance/ops/a: Draining: 1 of 2 pods are left
  refused: evict Pod/apps/web-2
  patch-status NodeMaintenance/ops/a: Draining: 1 of 2 pods are left
  refused: evict Pod/apps/web-2
---
put:
  apiVersion: v1
  kind: Pod
  metadata: {name: web-3, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
  spec: {nodeName: n1, containers: [{name: main, image: app}], tolerations: [{operator: Exists}]}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
expect: |
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 2 of 3 pods are left
  refused: evict Pod/apps/web-3
  refused: evict Pod/apps/web-2
  patch NodeMaintenance/ops/a: record the evictions
  refused: evict Pod/apps/web-2
  refused: evict Pod/apps/web-3
---
delete: Pod/apps/web-2
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining}, {type: Held}, {type: Blocked, reason: EvictionRefused}]}
expect: |
  patch-status NodeMaintenance/ops/a: Draining: 1 of 3 pods are left
  refused: evict Pod/apps/web-3
  patch-status NodeMaintenance/ops/a: Draining: 1 of 3 pods are left
  refused: evict Pod/apps/web-3
---
stopRefusing: true
---
advance: 5s
check:
  apiVersion: v1
  kind: Pod
  metadata: {name: web-3, namespace: apps, deletionGracePeriodSeconds: 30}
expect: |
  evict Pod/apps/web-3: drain node n1
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 3 pods are left
---
put:
  apiVersion: v1
  kind: Pod
  metadata: {name: web-4, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
  spec: {nodeName: n1, containers: [{name: main, image: app}], tolerations: [{operator: Exists}]}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
check:
  apiVersion: v1
  kind: Pod
  metadata: {name: web-4, namespace: apps, deletionGracePeriodSeconds: 30}
expect: |
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 2 of 4 pods are left
  evict Pod/apps/web-4: drain node n1
