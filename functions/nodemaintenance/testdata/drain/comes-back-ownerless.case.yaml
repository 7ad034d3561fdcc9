function: node-maintenance
reason: A pod with no owner that something keeps making again, under any name, is evicted twice and then spared.
include: [../nodes.yaml]
brief: true
---
{apiVersion: v1, kind: Pod, metadata: {name: agent-1, namespace: apps}, spec: {nodeName: n1, containers: [{name: main, image: app}]}, status: {phase: Running}}
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, spec: {requestorID: driver, nodeName: n1, drainSpec: {force: true}}}
check: {apiVersion: v1, kind: Pod, metadata: {name: agent-1, namespace: apps, deletionGracePeriodSeconds: 30}}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 1 of 1 pods are left
  evict Pod/apps/agent-1: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
---
put: {apiVersion: v1, kind: Pod, metadata: {name: agent-2, namespace: apps}, spec: {nodeName: n1, containers: [{name: main, image: app}]}, status: {phase: Running}}
check: {apiVersion: v1, kind: Pod, metadata: {name: agent-2, namespace: apps, deletionGracePeriodSeconds: 30}}
expect: |
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 2 of 2 pods are left
  evict Pod/apps/agent-2: drain node n1
---
put: {apiVersion: v1, kind: Pod, metadata: {name: agent-3, namespace: apps}, spec: {nodeName: n1, containers: [{name: main, image: app}]}, status: {phase: Running}}
expect: |
  patch-status NodeMaintenance/ops/a: Draining: 2 of 2 pods are left
---
delete: [Pod/apps/agent-1, Pod/apps/agent-2]
check:
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, status: {conditions: [{reason: Ready}, {type: Held}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: agent-3, namespace: apps, deletionTimestamp: null}}
expect: |
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance. Came back after eviction, and spared: apps/agent-3 (it is pinned to the node by nodeName)
  warning NodeMaintenance/ops/a PodCameBack: These pods came back after eviction, and stay on node n1 during its maintenance: apps/agent-3 (it is pinned to the node by nodeName). If they must not run there, remove that cause, or stop what makes them
