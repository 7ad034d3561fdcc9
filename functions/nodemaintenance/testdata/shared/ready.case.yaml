function: node-maintenance
reason: The node stays until the last holder leaves, and Events name the holders. Nothing is written to the Ready request.
include: [../nodes.yaml]
brief: true
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {additionalRequestors: [nic, sriov]}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True", observedGeneration: null}, {type: Held, message: "driver"}]}
expect: |
  note NodeMaintenance/ops/a Holders: Node n1 is held by driver, nic, sriov
---
delete: NodeMaintenance/ops/a
check:
- apiVersion: v1
  kind: Node
  metadata: {name: n1}
  spec: {unschedulable: true}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True", observedGeneration: null}, {type: Held, message: "driver"}]}
expect: |
  note NodeMaintenance/ops/a Holders: Node n1 is held by nic, sriov
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {additionalRequestors: [sriov]}
check:
- apiVersion: v1
  kind: Node
  metadata: {name: n1}
  spec: {unschedulable: true}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True", observedGeneration: null}, {type: Held, message: "driver"}]}
expect: |
  note NodeMaintenance/ops/a Holders: Node n1 is held by sriov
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
