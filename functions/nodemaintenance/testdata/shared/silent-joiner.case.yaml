function: node-maintenance
reason: A joiner that never leaves keeps its slot past the expiry, and is named.
include: [../nodes.yaml]
brief: true
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, additionalRequestors: [nic]}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
---
advance: 1h
---
deliver: ping
check:
- apiVersion: v1
  kind: Node
  metadata: {name: n1}
  spec: {unschedulable: true}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held, message: "driver, nic"}]}
expect: |
  delete NodeMaintenance/ops/a: the request has expired
  warning NodeMaintenance/ops/a Expired: driver did not release node n1 within 1h0m0s, so the request is deleted. For longer work, raise maxNodeMaintenanceTimeSeconds or annotate requests with maintenance.nvidia.com/garbage-collector.ignore=true
  warning NodeMaintenance/ops/a HeldByJoiners: The request is deleted and past its time of 1h0m0s, but node n1 keeps its cordon and slot for nic. For a holder that is gone, run clusterfn maintenance release n1 --requestor ID
  note NodeMaintenance/ops/a Holders: Node n1 is held by nic
  swept 2, 1 changed, 1 held
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {additionalRequestors: []}
check:
  apiVersion: v1
  kind: Node
  metadata: {name: n1, labels: {clusterfn.dev/cordoned-for: null}}
  spec: {unschedulable: null}
absent: NodeMaintenance/ops/a
expect: |
  patch-status NodeMaintenance/ops/a: Released: this request will not be Ready again
  patch Node/n1: uncordon after NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: let the request go
