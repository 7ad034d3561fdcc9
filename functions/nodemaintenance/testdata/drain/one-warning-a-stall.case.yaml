function: node-maintenance
reason: A stall makes one Warning, while its message names one pod after another.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: web-1, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: web-2, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: web-3, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, drainSpec: {timeoutSeconds: 60}}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 3 of 3 pods are left
  evict Pod/apps/web-1: drain node n1
  evict Pod/apps/web-2: drain node n1
  evict Pod/apps/web-3: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
---
advance: 60s
expect: |
  patch-status NodeMaintenance/ops/a: Draining: 3 of 3 pods are left
  warning NodeMaintenance/ops/a DrainTimedOut: The drain has taken over 60 s, and goes on. Still there: apps/web-1, apps/web-2, apps/web-3. To give up, release the request
---
delete: Pod/apps/web-1
expect: |
  patch-status NodeMaintenance/ops/a: Draining: 2 of 3 pods are left
---
advance: 60s
expect: |
  patch-status NodeMaintenance/ops/a: Draining: 2 of 3 pods are left
  warning NodeMaintenance/ops/a PodStuck: Pod apps/web-2 is still there after its grace period. Look at its finalizers, and at the node's kubelet
---
delete: Pod/apps/web-2
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining}, {type: Held}, {type: Blocked, reason: PodStuck, message: "Pod apps/web-3 is still there after its grace period. Look at its finalizers, and at the node's kubelet"}]}
expect: |
  patch-status NodeMaintenance/ops/a: Draining: 1 of 3 pods are left
