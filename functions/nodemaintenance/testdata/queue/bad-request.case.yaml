function: node-maintenance
reason: A number that Go cannot hold concerns one request. That one is named, keeps any slot that it has, and can be released.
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
  metadata: {name: bad, namespace: ops}
  spec: {requestorID: driver, nodeName: n3, drainSpec: {timeoutSeconds: 9999999999}}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: bad, namespace: ops}
  status: {conditions: [{reason: Pending}, {type: Held}, {type: Blocked, reason: InvalidSpec}]}
expect: |
  patch-status NodeMaintenance/ops/bad: Pending: The request cannot be served as it stands
  patch NodeMaintenance/ops/bad: take charge of the request
  warning NodeMaintenance/ops/bad InvalidSpec: spec.drainSpec.timeoutSeconds is the number 9999999999, which does not fit an int32. Correct the request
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
  status: {conditions: [{reason: Draining}, {type: Held}]}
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
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {waitForPodCompletion: {timeoutSeconds: 9999999999}}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining}, {type: Held}, {type: Blocked, reason: InvalidSpec}]}
expect: |
  patch-status NodeMaintenance/ops/a: Draining: The request cannot be served as it stands
  warning NodeMaintenance/ops/a InvalidSpec: spec.waitForPodCompletion.timeoutSeconds is the number 9999999999, which does not fit an int32. Correct the request
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  spec: {requestorID: driver, nodeName: n2}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  status: {conditions: [{reason: Pending}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/b: take charge of the request
  patch-status NodeMaintenance/ops/b: Pending: Waiting for a slot: maxParallelOperations is 1
---
delete: [NodeMaintenance/ops/a, NodeMaintenance/ops/bad]
absent: [NodeMaintenance/ops/a, NodeMaintenance/ops/bad]
check:
- apiVersion: v1
  kind: Node
  metadata: {name: n1}
  spec: {unschedulable: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  status: {conditions: [{reason: Ready}, {type: Held}]}
expect: |
  patch-status NodeMaintenance/ops/a: Released: this request will not be Ready again
  patch Node/n1: uncordon after NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: let the request go
  patch-status NodeMaintenance/ops/b: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/b: Scheduled: Admitted
  patch NodeMaintenance/ops/b: record that the node is to be uncordoned afterwards
  patch Node/n2: cordon for NodeMaintenance/ops/b
  patch NodeMaintenance/ops/b: record when the request became Ready
  patch-status NodeMaintenance/ops/b: Ready: The node is ready for maintenance
  patch-status NodeMaintenance/ops/bad: Released: this request will not be Ready again
  patch NodeMaintenance/ops/bad: let the request go
