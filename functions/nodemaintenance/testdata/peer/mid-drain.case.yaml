function: node-maintenance
reason: A drain that NVIDIA's operator began goes on with its counts, under its config, and its cordon is lifted.
brief: true
settings: {CLUSTERFN_CONFIG_NAMESPACE: nvidia}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
spec: {unschedulable: true}
---
apiVersion: v1
kind: Node
metadata: {name: n2}
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: MaintenanceOperatorConfig
metadata: {name: default, namespace: nvidia}
spec: {maxParallelOperations: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: NodeMaintenance
metadata: {name: a, namespace: ops, finalizers: [maintenance.nvidia.com/finalizer], annotations: {maintenance.nvidia.com/node-initial-state.unschedulable: "false"}}
spec: {requestorID: driver, nodeName: n1, drainSpec: {}}
status: {conditions: [{type: Ready, status: "False", reason: Draining, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}], drain: {totalPods: 5, evictionPods: 4, drainProgress: 75, waitForEviction: [apps/web]}}
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: NodeMaintenance
metadata: {name: b, namespace: ops}
spec: {requestorID: driver, nodeName: n2}
status: {conditions: [{type: Ready, status: "False", reason: Pending, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
---
deliver: ping
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: web, namespace: apps, deletionGracePeriodSeconds: 30}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining, status: "False"}, {type: Held}], drain: {totalPods: 5, evictionPods: 4, drainProgress: 75, waitForEviction: [apps/web]}}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  status: {conditions: [{reason: Pending, status: "False"}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 4 pods are left
  evict Pod/apps/web: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
  patch NodeMaintenance/ops/b: take charge of the request
  patch-status NodeMaintenance/ops/b: Pending: Waiting for a slot: maxParallelOperations is 1
  swept 4, 3 changed, 1 waiting
---
delete: Pod/apps/web
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}], drain: {totalPods: 5, evictionPods: 4, drainProgress: 100, waitForEviction: null}}
expect: |
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
---
delete: NodeMaintenance/ops/a
check:
- apiVersion: v1
  kind: Node
  metadata: {name: n1, labels: {clusterfn.dev/cordoned-for: null}}
  spec: {unschedulable: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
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
