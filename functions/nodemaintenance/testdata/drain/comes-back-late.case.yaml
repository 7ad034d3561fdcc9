function: node-maintenance
reason: A StatefulSet replaces a pod only once it has gone, so Ready waits a moment if the replacement could come back.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: db-0, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, uid: db, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}], tolerations: [{operator: Exists}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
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
  evict Pod/apps/db-0: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
---
delete: Pod/apps/db-0
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: No pod is left, but a replacement may come back
  NodeMaintenance/ops/a waits for replacements that may come back
---
put:
  apiVersion: v1
  kind: Pod
  metadata: {name: db-0, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, uid: db, controller: true}]}
  spec: {nodeName: n1, containers: [{name: main, image: app}], tolerations: [{operator: Exists}]}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
check:
  apiVersion: v1
  kind: Pod
  metadata: {name: db-0, namespace: apps, deletionGracePeriodSeconds: 30}
expect: |
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 2 pods are left
  evict Pod/apps/db-0: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
---
delete: Pod/apps/db-0
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: No pod is left, but a replacement may come back
  NodeMaintenance/ops/a waits for replacements that may come back
---
# This replacement has found another node.
advance: 3s
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, message: "The node is ready for maintenance"}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
