function: node-maintenance
reason: A disruption budget stops one eviction and no other, even with force. It is named, and retries write nothing.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: db, namespace: apps, labels: {app: db}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, terminationGracePeriodSeconds: 0, containers: [{name: main, image: app}]}
status: {phase: Running}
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
  spec: {requestorID: driver, nodeName: n1, drainSpec: {force: true}}
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: db, namespace: apps, deletionTimestamp: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining, status: "False"}, {type: Held}, {type: Blocked, reason: EvictionRefused}], drain: {totalPods: 2, evictionPods: 2, drainProgress: 50, waitForEviction: [apps/db]}}
absent: Pod/apps/web
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 2 of 2 pods are left
  refused: evict Pod/apps/db
  evict Pod/apps/web: drain node n1
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 2 pods are left
  warning NodeMaintenance/ops/a EvictionRefused: The disruption budget db allows no eviction of pod apps/db now. The drain goes on when it does: add a healthy replica, or relax the budget
  NodeMaintenance/ops/a waits for pods to leave
  refused: evict Pod/apps/db
  refused: evict Pod/apps/db
  refused: evict Pod/apps/db
---
advance: 5s
expect: |
  refused: evict Pod/apps/db
---
put:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: db, namespace: apps}
  spec: {minAvailable: 1, selector: {matchLabels: {app: db}}}
  status: {observedGeneration: 1, disruptionsAllowed: 1, currentHealthy: 2, desiredHealthy: 1, expectedPods: 2}
---
advance: 5s
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: db, namespace: apps, deletionGracePeriodSeconds: 30}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining, status: "False"}, {type: Held}]}
expect: |
  evict Pod/apps/db: drain node n1
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 2 pods are left
---
delete: Pod/apps/db
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
