function: node-maintenance
reason: A filtered drain evicts what matches, and names the pods that may use the device unseen.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: train, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, terminationGracePeriodSeconds: 0, containers: [{name: main, image: app, resources: {requests: {nvidia.com/gpu: "1"}, limits: {nvidia.com/gpu: "1"}}}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app, resources: {requests: {cpu: "1"}, limits: {cpu: "1"}}}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: claim, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}], resourceClaims: [{name: gpu, resourceClaimName: gpu}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: warmup, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}], initContainers: [{name: init, image: app, resources: {requests: {nvidia.com/gpu: "1"}, limits: {nvidia.com/gpu: "1"}}}]}
status: {phase: Running}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, drainSpec: {podEvictionFilters: [{byResourceNameRegex: nvidia.com/gpu-*}]}}
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: web, namespace: apps, deletionTimestamp: null}
- apiVersion: v1
  kind: Pod
  metadata: {name: claim, namespace: apps, deletionTimestamp: null}
- apiVersion: v1
  kind: Pod
  metadata: {name: warmup, namespace: apps, deletionTimestamp: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True", message: "The node is ready for maintenance. Spared: apps/claim, apps/warmup"}, {type: Held}], drain: {totalPods: 4, evictionPods: 1, drainProgress: 100, waitForEviction: null}}
absent: Pod/apps/train
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 1 pods are left
  evict Pod/apps/train: drain node n1
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance. Spared: apps/claim, apps/warmup
  warning NodeMaintenance/ops/a DevicePodSpared: Pod apps/claim matches no eviction filter and stays, although it holds a resource claim. If it uses the device, evict it by hand, or drain without filters
  warning NodeMaintenance/ops/a DevicePodSpared: Pod apps/warmup matches no eviction filter and stays, although it requests nvidia.com/gpu in an init container. If it uses the device, evict it by hand, or drain without filters
