function: node-maintenance
reason: In a pause, no Warning says that a request is deleted or goes on, or that a cordon is lifted.
include: [../nodes.yaml]
brief: true
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: MaintenanceOperatorConfig
metadata: {name: default, namespace: clusterfn}
spec: {maxParallelOperations: 2}
---
apiVersion: v1
kind: Pod
metadata: {name: job, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
put:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, waitForPodCompletion: {timeoutSeconds: 60}}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  spec: {requestorID: driver, nodeName: n2}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record when the wait for pods began
  patch-status NodeMaintenance/ops/a: WaitForPodCompletion: Waiting for pods to finish: apps/job
  NodeMaintenance/ops/a waits for pods to finish
  patch NodeMaintenance/ops/b: take charge of the request
  patch-status NodeMaintenance/ops/b: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/b: Scheduled: Admitted
  patch NodeMaintenance/ops/b: record that the node is to be uncordoned afterwards
  patch Node/n2: cordon for NodeMaintenance/ops/b
  patch NodeMaintenance/ops/b: record when the request became Ready
  patch-status NodeMaintenance/ops/b: Ready: The node is ready for maintenance
---
paused: true
---
edit:
  apiVersion: v1
  kind: Node
  metadata: {name: n3, labels: {clusterfn.dev/cordoned-for: gone}}
  spec: {unschedulable: true}
---
advance: 2h
expect: |
  would patch NodeMaintenance/ops/a: record when the request became Ready
  would patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
  note NodeMaintenance/ops/a WouldChange: Not done (paused): record when the request became Ready, and 1 more
---
deliver: ping
check:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: WaitForPodCompletion}, {type: Held}]}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops, deletionTimestamp: null}
- apiVersion: v1
  kind: Node
  metadata: {name: n3}
  spec: {unschedulable: true}
expect: |
  would patch NodeMaintenance/ops/a: record when the request became Ready
  would patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
  would delete NodeMaintenance/ops/b: the request has expired
  would patch Node/n3: lift a cordon whose request has gone
  swept 6, 3 to change
---
paused: false
---
deliver: ping
absent: NodeMaintenance/ops/b
check:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready}, {type: Held}]}
- apiVersion: v1
  kind: Node
  metadata: {name: n3}
  spec: {unschedulable: null}
expect: |
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
  warning NodeMaintenance/ops/a WaitTimedOut: These pods did not finish within 60 s, and the request goes on: apps/job
  patch Node/n3: lift a cordon whose request has gone
  note Node/n3 OrphanCordon: The request gone went without a release, so its cordon is lifted
  delete NodeMaintenance/ops/b: the request has expired
  patch-status NodeMaintenance/ops/b: Released: this request will not be Ready again
  patch Node/n2: uncordon after NodeMaintenance/ops/b
  patch NodeMaintenance/ops/b: let the request go
  warning NodeMaintenance/ops/b Expired: driver did not release node n2 within 1h0m0s, so the request is deleted. For longer work, raise maxNodeMaintenanceTimeSeconds or annotate requests with maintenance.nvidia.com/garbage-collector.ignore=true
  swept 6, 3 changed, 2 held
