function: node-maintenance
reason: A request that became Ready with no copy of its drainSpec is quiet too, and a widening still shows by the older pod that it selects.
include: [../nodes.yaml]
brief: true
clock: "2026-01-01T00:05:00Z"
---
apiVersion: v1
kind: Node
metadata: {name: n1}
spec: {unschedulable: true}
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: NodeMaintenance
metadata: {name: a, namespace: ops, finalizers: [maintenance.nvidia.com/finalizer], annotations: {maintenance.nvidia.com/node-initial-state.unschedulable: "false", maintenance.nvidia.com/ready-time: "2026-01-01T00:00:00Z"}}
spec: {requestorID: driver, nodeName: n1, drainSpec: {podSelector: app!=web}}
status: {conditions: [{type: Ready, status: "True", reason: Ready, message: "", observedGeneration: 1, lastTransitionTime: "2026-01-01T00:00:00Z"}, {type: Held, status: "True", reason: ByOwner, message: driver, observedGeneration: 1, lastTransitionTime: "2026-01-01T00:00:00Z"}], drain: {totalPods: 1, evictionPods: 0, drainProgress: 100}}
---
apiVersion: v1
kind: Pod
metadata: {name: web-1, namespace: apps, labels: {app: web}, creationTimestamp: "2025-12-31T00:00:00Z", ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: firmware, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: firmware, uid: firmware, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
deliver: ping
check:
  apiVersion: v1
  kind: Pod
  metadata: {name: firmware, namespace: apps, deletionTimestamp: null}
expect: |
  patch Node/n1: cordon for NodeMaintenance/ops/a
  swept 2, 1 changed
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {additionalRequestors: [nic]}
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: firmware, namespace: apps, deletionTimestamp: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready}, {type: Held}]}
expect: |
  note NodeMaintenance/ops/a Holders: Node n1 is held by driver, nic
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {drainSpec: {podSelector: null}}
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: web-1, namespace: apps, deletionGracePeriodSeconds: 30}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining}, {type: Held}]}
expect: |
  patch-status NodeMaintenance/ops/a: Draining: The drainSpec was widened
  patch NodeMaintenance/ops/a: take charge of the request
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 2 of 2 pods are left
  evict Pod/apps/firmware: drain node n1
  evict Pod/apps/web-1: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
