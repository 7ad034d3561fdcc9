function: node-maintenance
reason: >-
  A requestor that joins during the owner's exclusive work is not shown Ready until that is over. Meanwhile a deletion
  releases nothing, and an uncordon is undone as soon as the request is touched.
include: [../nodes.yaml]
brief: true
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, spec: {requestorID: driver, nodeName: n1}}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
---
edit: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops, annotations: {clusterfn.dev/exclusive: "true"}}, spec: {additionalRequestors: [driver.job]}}
check:
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, status: {conditions: [{reason: Ready}, {type: Held}]}}
expect: |
  note NodeMaintenance/ops/a Holders: Node n1 is held by driver, driver.job
---
edit: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, spec: {additionalRequestors: [driver.job, nic]}}
check:
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, status: {conditions: [{reason: Draining}, {type: Held}, {reason: LateJoiner}]}}
expect: |
  patch-status NodeMaintenance/ops/a: Draining: The owner's work needs the node for itself
  warning NodeMaintenance/ops/a LateJoiner: nic joined after driver had begun work that may reboot node n1. The request is Ready again once that work is over
---
delete: NodeMaintenance/ops/a
check:
- {apiVersion: v1, kind: Node, metadata: {name: n1}, spec: {unschedulable: true}}
expect: |
  patch-status NodeMaintenance/ops/a: Draining: The owner's work needs the node for itself
---
edit: {apiVersion: v1, kind: Node, metadata: {name: n1}, spec: {unschedulable: null}}
---
edit: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops, annotations: {clusterfn.dev/recheck: "1"}}, spec: {}}
check:
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, status: {conditions: [{reason: Draining}, {type: Held}, {reason: LateJoiner}]}}
- {apiVersion: v1, kind: Node, metadata: {name: n1}, spec: {unschedulable: true}}
expect: |
  patch NodeMaintenance/ops/a: start the drain afresh
  patch Node/n1: cordon for NodeMaintenance/ops/a
---
edit: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops, annotations: {clusterfn.dev/exclusive: null}}, spec: {additionalRequestors: [nic]}}
check:
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, status: {conditions: [{reason: Ready}, {type: Held}]}}
expect: |
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
  note NodeMaintenance/ops/a Holders: Node n1 is held by nic
