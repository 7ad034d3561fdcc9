function: node-maintenance
reason: A drain spares the pod that does its request's work. A pod in another namespace cannot claim that.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: upgrade, namespace: ops, annotations: {clusterfn.dev/works-for: a}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec:
  nodeName: n1
  containers: [{name: main, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: pretender, namespace: apps, annotations: {clusterfn.dev/works-for: a}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec:
  nodeName: n1
  containers: [{name: main, image: app}]
status: {phase: Running}
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, spec: {requestorID: driver, nodeName: n1, drainSpec: {}}}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 1 pods are left
  evict Pod/apps/pretender: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
---
purge: Pod/apps/pretender
check: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, status: {conditions: [{reason: Ready}, {type: Held}]}}
expect: |
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
