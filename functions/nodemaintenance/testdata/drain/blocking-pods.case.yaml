function: node-maintenance
reason: A pod that may not be evicted stops the drain and is named. A cure is noticed at once.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, terminationGracePeriodSeconds: 0, containers: [{name: main, image: app}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: bare, namespace: apps}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: cache, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, terminationGracePeriodSeconds: 0, containers: [{name: main, image: app}], volumes: [{name: tmp, emptyDir: {}}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: stray, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: gone, uid: gone, controller: true}]}
spec: {nodeName: n1, terminationGracePeriodSeconds: 0, containers: [{name: main, image: app}]}
status: {phase: Running}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, drainSpec: {}}
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: web, namespace: apps, deletionTimestamp: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining, status: "False"}, {type: Held}, {type: Blocked, reason: PodNotEvictable}], drain: {evictionPods: 4}}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch-status NodeMaintenance/ops/a: Draining: 4 of 4 pods are left
  warning NodeMaintenance/ops/a PodNotEvictable: Nothing is evicted, because pod apps/bare has no controller to replace it. Remove the pod, leave it out with spec.drainSpec.podSelector, or set spec.drainSpec.force. The same cure is needed for apps/stray
  warning NodeMaintenance/ops/a PodNotEvictable: Nothing is evicted, because pod apps/cache would lose the data in its emptyDir volume. Remove the pod, leave it out with spec.drainSpec.podSelector, or set spec.drainSpec.deleteEmptyDir
  NodeMaintenance/ops/a waits for pods to leave
---
delete: Pod/apps/bare
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: web, namespace: apps, deletionTimestamp: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining, status: "False"}, {type: Held}, {type: Blocked, reason: PodNotEvictable}], drain: {drainProgress: 25}}
expect: |
  patch-status NodeMaintenance/ops/a: Draining: 3 of 4 pods are left
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {drainSpec: {force: true, deleteEmptyDir: true}}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}], drain: {totalPods: 4, evictionPods: 4, drainProgress: 100, waitForEviction: null}}
absent: [Pod/apps/web, Pod/apps/cache, Pod/apps/stray]
expect: |
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 3 of 4 pods are left
  evict Pod/apps/cache: drain node n1
  evict Pod/apps/stray: drain node n1
  evict Pod/apps/web: drain node n1
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
  note NodeMaintenance/ops/a Holders: Node n1 is held by driver
