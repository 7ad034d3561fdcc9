function: node-maintenance
reason: A release in mid-drain ends the evictions.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: db, namespace: apps, labels: {app: db}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: db, namespace: apps}
spec: {minAvailable: 1, selector: {matchLabels: {app: db}}}
status: {observedGeneration: 1, disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1}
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
  refused: evict Pod/apps/db
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 1 pods are left
  warning NodeMaintenance/ops/a EvictionRefused: The disruption budget db allows no eviction of pod apps/db now. The drain goes on when it does: add a healthy replica, or relax the budget
  NodeMaintenance/ops/a waits for pods to leave
  refused: evict Pod/apps/db
  refused: evict Pod/apps/db
  refused: evict Pod/apps/db
---
delete: NodeMaintenance/ops/a
check:
  apiVersion: v1
  kind: Node
  metadata: {name: n1, labels: {clusterfn.dev/cordoned-for: null}}
  spec: {unschedulable: null}
absent: NodeMaintenance/ops/a
expect: |
  patch-status NodeMaintenance/ops/a: Released: this request will not be Ready again
  patch Node/n1: uncordon after NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: let the request go
---
put:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: db, namespace: apps}
  spec: {minAvailable: 1, selector: {matchLabels: {app: db}}}
  status: {observedGeneration: 1, disruptionsAllowed: 1, currentHealthy: 2, desiredHealthy: 1, expectedPods: 2}
---
# An eviction that a frozen replica had already decided on has no guard but the pod, and may still arrive.
advance: 30s
check:
  apiVersion: v1
  kind: Pod
  metadata: {name: db, namespace: apps, deletionTimestamp: null}
alsoAllow:
- apiVersion: v1
  kind: Pod
  metadata: {name: db, namespace: apps, deletionGracePeriodSeconds: 30}
- apiVersion: v1
  kind: Node
  metadata: {name: n1, labels: {clusterfn.dev/cordoned-for: null}}
  spec: {unschedulable: null}
