function: node-maintenance
reason: Workloads go first, then Knative's pods, then the function's. Knative's own budget is named with its cure.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: activator, namespace: knative-serving, labels: {app: activator}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, terminationGracePeriodSeconds: 0, containers: [{name: main, image: app}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: function, namespace: clusterfn, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, terminationGracePeriodSeconds: 0, containers: [{name: main, image: app}]}
status: {phase: Running}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: activator-pdb, namespace: knative-serving}
spec: {minAvailable: 1, selector: {matchLabels: {app: activator}}}
status: {observedGeneration: 1, disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, drainSpec: {}}
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: web, namespace: apps, deletionGracePeriodSeconds: 30}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining, status: "False"}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 3 of 3 pods are left
  evict Pod/apps/web: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
---
delete: Pod/apps/web
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: function, namespace: clusterfn, deletionTimestamp: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining, status: "False"}, {type: Held}, {type: Blocked, reason: EvictionRefused}]}
expect: |
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 2 of 3 pods are left
  refused: evict Pod/knative-serving/activator
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 2 of 3 pods are left
  warning NodeMaintenance/ops/a EvictionRefused: Knative's disruption budget activator-pdb allows no eviction of pod knative-serving/activator. With minAvailable 80%, that takes five replicas. Allow one at a time instead: kubectl -n knative-serving patch pdb activator-pdb --type merge -p '{"spec":{"minAvailable":null,"maxUnavailable":1}}'
  refused: evict Pod/knative-serving/activator
---
put:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: activator-pdb, namespace: knative-serving}
  spec: {minAvailable: 1, selector: {matchLabels: {app: activator}}}
  status: {observedGeneration: 1, disruptionsAllowed: 1, currentHealthy: 2, desiredHealthy: 1, expectedPods: 2}
---
advance: 5s
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}], drain: {totalPods: 3, evictionPods: 3, drainProgress: 100, waitForEviction: null}}
expect: |
  evict Pod/knative-serving/activator: drain node n1
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 3 pods are left
  evict Pod/clusterfn/function: drain node n1
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
