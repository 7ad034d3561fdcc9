function: node-maintenance
reason: The sweep takes Ready back after an uncordon by hand, and drains again. A pod that comes after Ready stays.
include: [../nodes.yaml]
brief: true
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, drainSpec: {}}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}], drain: {totalPods: 0, evictionPods: 0, drainProgress: 100, waitForEviction: null}}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
---
edit:
  apiVersion: v1
  kind: Node
  metadata: {name: n1}
  spec: {unschedulable: null}
---
put:
  apiVersion: v1
  kind: Pod
  metadata: {name: late, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
  spec: {nodeName: n1, containers: [{name: main, image: app}]}
  status: {phase: Running}
---
deliver: ping
check:
- apiVersion: v1
  kind: Node
  metadata: {name: n1}
  spec: {unschedulable: true}
- apiVersion: v1
  kind: Pod
  metadata: {name: late, namespace: apps, deletionGracePeriodSeconds: 30}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining, status: "False"}, {type: Held}], drain: {totalPods: 1, evictionPods: 1, drainProgress: 0, waitForEviction: [apps/late]}}
expect: |
  patch-status NodeMaintenance/ops/a: Cordon: The node was uncordoned during its maintenance
  patch NodeMaintenance/ops/a: start the drain afresh
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 1 pods are left
  evict Pod/apps/late: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
  swept 2, 1 changed, 1 waiting
---
delete: Pod/apps/late
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}], drain: {totalPods: 1, evictionPods: 1, drainProgress: 100, waitForEviction: null}}
expect: |
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
---
put:
  apiVersion: v1
  kind: Pod
  metadata: {name: later, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
  spec: {nodeName: n1, containers: [{name: main, image: app}]}
  status: {phase: Running}
---
deliver: ping
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: later, namespace: apps, deletionTimestamp: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}], drain: {totalPods: 1, evictionPods: 1, drainProgress: 100}}
expect: |
  swept 2
