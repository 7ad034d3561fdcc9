function: node-maintenance
reason: Every first pod goes, and every stranger. A replacement is evicted once, and the next is spared until the cordon is lost.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: web-1, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}], tolerations: [{operator: Exists}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: web-2, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}], tolerations: [{operator: Exists}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, drainSpec: {}}
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: web-1, namespace: apps, deletionGracePeriodSeconds: 30}
- apiVersion: v1
  kind: Pod
  metadata: {name: web-2, namespace: apps, deletionGracePeriodSeconds: 30}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 2 of 2 pods are left
  evict Pod/apps/web-1: drain node n1
  evict Pod/apps/web-2: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
---
put:
  apiVersion: v1
  kind: Pod
  metadata: {name: web-3, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
  spec: {nodeName: n1, containers: [{name: main, image: app}], tolerations: [{operator: Exists}]}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
check:
  apiVersion: v1
  kind: Pod
  metadata: {name: web-3, namespace: apps, deletionGracePeriodSeconds: 30}
expect: |
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 3 of 3 pods are left
  evict Pod/apps/web-3: drain node n1
---
put:
- apiVersion: v1
  kind: Pod
  metadata: {name: web-4, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
  spec: {nodeName: n1, containers: [{name: main, image: app}], tolerations: [{operator: Exists}]}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
- apiVersion: v1
  kind: Pod
  metadata: {name: stranger, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: other, uid: other, controller: true}]}
  spec: {nodeName: n1, containers: [{name: main, image: app}], tolerations: [{operator: Exists}]}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: web-4, namespace: apps, deletionTimestamp: null}
- apiVersion: v1
  kind: Pod
  metadata: {name: stranger, namespace: apps, deletionGracePeriodSeconds: 30}
expect: |
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 4 of 4 pods are left
  evict Pod/apps/stranger: drain node n1
---
delete: [Pod/apps/web-1, Pod/apps/web-2, Pod/apps/web-3, Pod/apps/stranger]
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: web-4, namespace: apps, deletionTimestamp: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, message: "The node is ready for maintenance. Came back after eviction, and spared: apps/web-4 (it tolerates the cordon)"}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance. Came back after eviction, and spared: apps/web-4 (it tolerates the cordon)
  warning NodeMaintenance/ops/a PodCameBack: These pods came back after eviction, and stay on node n1 during its maintenance: apps/web-4 (it tolerates the cordon). If they must not run there, remove that cause, or stop what makes them
---
deliver: ping
check:
  apiVersion: v1
  kind: Pod
  metadata: {name: web-4, namespace: apps, deletionTimestamp: null}
expect: |
  swept 2
---
edit:
  apiVersion: v1
  kind: Node
  metadata: {name: n1}
  spec: {unschedulable: null}
---
deliver: ping
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: web-4, namespace: apps, deletionGracePeriodSeconds: 30}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining}, {type: Held}]}
expect: |
  patch-status NodeMaintenance/ops/a: Cordon: The node was uncordoned during its maintenance
  patch NodeMaintenance/ops/a: start the drain afresh
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 5 pods are left
  evict Pod/apps/web-4: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
  swept 2, 1 changed, 1 waiting
