function: node-maintenance
reason: A widened drainSpec ends Ready. A pod that it now selects is no replacement, although its siblings were evicted.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: web-1, namespace: apps, labels: {tier: front}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}], tolerations: [{operator: Exists}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: web-2, namespace: apps, labels: {tier: back}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}], tolerations: [{operator: Exists}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, drainSpec: {podSelector: tier=front}}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 1 pods are left
  evict Pod/apps/web-1: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
---
put:
  apiVersion: v1
  kind: Pod
  metadata: {name: web-3, namespace: apps, labels: {tier: front}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
  spec: {nodeName: n1, containers: [{name: main, image: app}], tolerations: [{operator: Exists}]}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
expect: |
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 2 of 2 pods are left
  evict Pod/apps/web-3: drain node n1
---
delete: [Pod/apps/web-1, Pod/apps/web-3]
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: web-2, namespace: apps, deletionTimestamp: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {drainSpec: {podSelector: null}}
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: web-2, namespace: apps, deletionGracePeriodSeconds: 30}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining}, {type: Held}]}
expect: |
  patch-status NodeMaintenance/ops/a: Draining: The drainSpec was widened
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 3 pods are left
  evict Pod/apps/web-2: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
---
delete: Pod/apps/web-2
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
  note NodeMaintenance/ops/a Holders: Node n1 is held by driver
