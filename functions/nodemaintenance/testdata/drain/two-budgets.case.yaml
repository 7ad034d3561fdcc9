function: node-maintenance
reason: Both budgets are named when a pod has two, and no other.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: web-1, namespace: apps, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: everything, namespace: apps}
spec: {maxUnavailable: 1, selector: {}}
status: {observedGeneration: 1, disruptionsAllowed: 1, currentHealthy: 2, desiredHealthy: 1, expectedPods: 2}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: other, namespace: apps}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: other}}}
status: {observedGeneration: 1, disruptionsAllowed: 1, currentHealthy: 2, desiredHealthy: 1, expectedPods: 2}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web, namespace: apps}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}
status: {observedGeneration: 1, disruptionsAllowed: 1, currentHealthy: 2, desiredHealthy: 1, expectedPods: 2}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, drainSpec: {}}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining}, {type: Held}, {type: Blocked, reason: EvictionRefused, message: "Pod apps/web-1 is under the disruption budgets everything, web, and Kubernetes evicts no pod that has more than one. Narrow their selectors, or delete all but one"}]}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 1 pods are left
  refused: evict Pod/apps/web-1
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 1 pods are left
  warning NodeMaintenance/ops/a EvictionRefused: Pod apps/web-1 is under the disruption budgets everything, web, and Kubernetes evicts no pod that has more than one. Narrow their selectors, or delete all but one
  NodeMaintenance/ops/a waits for pods to leave
  refused: evict Pod/apps/web-1
  refused: evict Pod/apps/web-1
  refused: evict Pod/apps/web-1
---
delete: PodDisruptionBudget/apps/everything
---
advance: 5s
check:
  apiVersion: v1
  kind: Pod
  metadata: {name: web-1, namespace: apps, deletionGracePeriodSeconds: 30}
expect: |
  evict Pod/apps/web-1: drain node n1
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 1 pods are left
