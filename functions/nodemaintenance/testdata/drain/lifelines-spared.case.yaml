function: node-maintenance
reason: Where every other node is a GPU node or cordoned, only a lifeline that tolerates the taint is evicted.
brief: true
---
apiVersion: v1
kind: Node
metadata: {name: n1}
---
apiVersion: v1
kind: Node
metadata: {name: gpu}
spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
---
apiVersion: v1
kind: Node
metadata: {name: n3}
spec: {unschedulable: true}
---
apiVersion: v1
kind: Pod
metadata: {name: activator, namespace: knative-serving, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, terminationGracePeriodSeconds: 0, containers: [{name: main, image: app}], tolerations: [{key: nvidia.com/gpu, operator: Exists}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: function, namespace: clusterfn, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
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
  kind: Pod
  metadata: {name: function, namespace: clusterfn, deletionTimestamp: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True", message: "The node is ready for maintenance. Spared: clusterfn/function"}, {type: Held}], drain: {totalPods: 2, evictionPods: 1, drainProgress: 100, waitForEviction: null}}
absent: Pod/knative-serving/activator
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 1 pods are left
  evict Pod/knative-serving/activator: drain node n1
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance. Spared: clusterfn/function
  warning NodeMaintenance/ops/a LifelinePodSpared: Pod clusterfn/function is not evicted: the release of this node depends on it, and no other node could run it. It may be disturbed by the maintenance; to avoid that, keep a second untainted node schedulable
---
edit:
  apiVersion: v1
  kind: Node
  metadata: {name: n3}
  spec: {unschedulable: null}
---
deliver: ping
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: function, namespace: clusterfn, deletionTimestamp: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
expect: |
  swept 2
