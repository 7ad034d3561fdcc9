function: node-maintenance
reason: In mid-drain the objects hold what NVIDIA's operator needs. If it releases the request, the next sweep here clears the label.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, drainSpec: {}}
check:
- apiVersion: v1
  kind: Node
  metadata: {name: n1}
  spec: {unschedulable: true}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops, finalizers: [maintenance.nvidia.com/finalizer], ownerReferences: [{kind: Node, name: n1}], annotations: {maintenance.nvidia.com/node-initial-state.unschedulable: "false"}}
  status: {conditions: [{reason: Draining, status: "False"}, {type: Held}], drain: {totalPods: 1, evictionPods: 1, drainProgress: 0, waitForEviction: [apps/web]}}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 1 pods are left
  evict Pod/apps/web: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
---
paused: true
---
edit:
  apiVersion: v1
  kind: Node
  metadata: {name: n1}
  spec: {unschedulable: null}
---
purge: NodeMaintenance/ops/a
lost: true
---
paused: false
---
deliver: ping
check:
  apiVersion: v1
  kind: Node
  metadata: {name: n1, labels: {clusterfn.dev/cordoned-for: null}}
  spec: {unschedulable: null}
expect: |
  patch Node/n1: lift a cordon whose request has gone
  note Node/n1 OrphanCordon: The request fb7c3ab1-87a5-4d6d-915b-c602de03d47b went without a release, so its cordon is lifted
  swept 1, 1 changed
