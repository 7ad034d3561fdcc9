function: node-maintenance
reason: When the node goes in mid-drain and the garbage collector deletes its request, the joiner is told, and the drain ends.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: apps, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web, namespace: apps}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
status: {observedGeneration: 1, disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, drainSpec: {}, additionalRequestors: [nic]}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 1 pods are left
  refused: evict Pod/apps/web
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 1 pods are left
  warning NodeMaintenance/ops/a EvictionRefused: The disruption budget web allows no eviction of pod apps/web now. The drain goes on when it does: add a healthy replica, or relax the budget
  NodeMaintenance/ops/a waits for pods to leave
  refused: evict Pod/apps/web
  refused: evict Pod/apps/web
  refused: evict Pod/apps/web
---
delete: Node/n1
---
delete: NodeMaintenance/ops/a
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining, status: "False"}, {type: Held, message: "nic"}, {type: Blocked, reason: NodeNotFound}]}
expect: |
  patch-status NodeMaintenance/ops/a: Draining: The request cannot be served as it stands
  warning NodeMaintenance/ops/a NodeNotFound: There is no node "n1". The request goes on when there is; if the name is wrong, delete it
  NodeMaintenance/ops/a waits for its node to exist
---
put:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: web, namespace: apps}
  spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
  status: {observedGeneration: 1, disruptionsAllowed: 1, currentHealthy: 2, desiredHealthy: 1, expectedPods: 2}
---
advance: 10s
check:
  apiVersion: v1
  kind: Pod
  metadata: {name: web, namespace: apps, deletionTimestamp: null}
---
# An eviction that a frozen replica had already decided on may still arrive.
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {additionalRequestors: []}
absent: NodeMaintenance/ops/a
alsoAllow:
  apiVersion: v1
  kind: Pod
  metadata: {name: web, namespace: apps, deletionGracePeriodSeconds: 30}
expect: |
  patch-status NodeMaintenance/ops/a: Released: this request will not be Ready again
  patch NodeMaintenance/ops/a: let the request go
