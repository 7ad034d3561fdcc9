function: node-maintenance
reason: While pods leave faster than their count is written, it falls behind by up to a second. Ready does not.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: p1, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: p2, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: p3, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: p4, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: p5, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: p6, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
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
  patch-status NodeMaintenance/ops/a: Draining: 6 of 6 pods are left
  evict Pod/apps/p1: drain node n1
  evict Pod/apps/p2: drain node n1
  evict Pod/apps/p3: drain node n1
  evict Pod/apps/p4: drain node n1
  evict Pod/apps/p5: drain node n1
  evict Pod/apps/p6: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
---
before: patch-status NodeMaintenance/ops/a
purge: Pod/apps/p2
---
purge: Pod/apps/p1
expect: |
  patch-status NodeMaintenance/ops/a: Draining: 5 of 6 pods are left
---
purge: Pod/apps/p3
---
advance: 1s
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {drain: {evictionPods: 6, drainProgress: 50, waitForEviction: [apps/p4, apps/p5, apps/p6]}}
expect: |
  patch-status NodeMaintenance/ops/a: Draining: 3 of 6 pods are left
---
before: patch-status NodeMaintenance/ops/a
purge: Pod/apps/p5
---
purge: Pod/apps/p4
expect: |
  patch-status NodeMaintenance/ops/a: Draining: 2 of 6 pods are left
---
purge: Pod/apps/p6
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {drain: {evictionPods: 6, drainProgress: 100, waitForEviction: null}}
expect: |
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
