function: node-maintenance
reason: A pause stops a drain between two evictions, and the next sweep after it loses nothing.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: activator, namespace: knative-serving, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, drainSpec: {}}
check:
  apiVersion: v1
  kind: Pod
  metadata: {name: web, namespace: apps, deletionGracePeriodSeconds: 30}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 2 of 2 pods are left
  evict Pod/apps/web: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
---
paused: true
---
delete: Pod/apps/web
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: activator, namespace: knative-serving, deletionTimestamp: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining, status: "False"}, {type: Held}], drain: {totalPods: 2, evictionPods: 2, drainProgress: 0, waitForEviction: [apps/web, knative-serving/activator]}}
expect: |
  would patch NodeMaintenance/ops/a: record the evictions
  would patch-status NodeMaintenance/ops/a: Draining: 1 of 2 pods are left
  would evict Pod/knative-serving/activator: drain node n1
  note NodeMaintenance/ops/a WouldChange: Not done (paused): record the evictions, and 2 more
---
deliver: ping
check:
  apiVersion: v1
  kind: Pod
  metadata: {name: activator, namespace: knative-serving, deletionTimestamp: null}
expect: |
  would patch NodeMaintenance/ops/a: record the evictions
  would patch-status NodeMaintenance/ops/a: Draining: 1 of 2 pods are left
  would evict Pod/knative-serving/activator: drain node n1
  swept 2, 1 to change
---
paused: false
---
deliver: ping
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: activator, namespace: knative-serving, deletionGracePeriodSeconds: 30}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining, status: "False"}, {type: Held}], drain: {totalPods: 2, evictionPods: 2, drainProgress: 50, waitForEviction: [knative-serving/activator]}}
expect: |
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 2 pods are left
  evict Pod/knative-serving/activator: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
  swept 2, 1 changed, 1 waiting
---
delete: Pod/knative-serving/activator
check:
- apiVersion: v1
  kind: Node
  metadata: {name: n1}
  spec: {unschedulable: true}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}], drain: {totalPods: 2, evictionPods: 2, drainProgress: 100, waitForEviction: null}}
expect: |
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
