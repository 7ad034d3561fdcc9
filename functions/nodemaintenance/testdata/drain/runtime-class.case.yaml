function: node-maintenance
reason: A pod that may reach a device through its runtime class stays, with a Warning. A sandbox gets none.
include: [../nodes.yaml]
brief: true
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: nvidia}
handler: nvidia
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: gvisor}
handler: gvisor
---
apiVersion: v1
kind: Pod
metadata: {name: transcoder, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}], runtimeClassName: nvidia}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: sandboxed, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}], runtimeClassName: gvisor}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, drainSpec: {podEvictionFilters: [{byResourceNameRegex: "nvidia.com/gpu.*"}]}}
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: transcoder, namespace: apps, deletionTimestamp: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, message: "The node is ready for maintenance. Spared: apps/transcoder"}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance. Spared: apps/transcoder
  warning NodeMaintenance/ops/a DevicePodSpared: Pod apps/transcoder matches no eviction filter and stays, although it has the runtime class nvidia, which may give it a device. If it uses the device, evict it by hand, or drain without filters
