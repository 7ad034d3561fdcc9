function: node-maintenance
reason: A request whose node went while it waited takes no slot.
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
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  spec: {requestorID: driver, nodeName: n2, additionalRequestors: [nic]}
expect: |
  patch NodeMaintenance/ops/b: take charge of the request
  patch-status NodeMaintenance/ops/b: Pending: Waiting for a slot: maxParallelOperations is 1
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: c, namespace: ops}
  spec: {requestorID: driver, nodeName: n3}
expect: |
  patch NodeMaintenance/ops/c: take charge of the request
  patch-status NodeMaintenance/ops/c: Pending: Waiting for a slot: maxParallelOperations is 1
---
delete: Node/n2
---
delete: NodeMaintenance/ops/a
check:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  status: {conditions: [{reason: Pending, status: "False"}, {type: Held}, {type: Blocked, reason: NodeNotFound}]}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: c, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
alsoAllow:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  status: {conditions: [{reason: Pending, status: "False"}, {type: Held}]}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: c, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
expect: |
  patch-status NodeMaintenance/ops/a: Released: this request will not be Ready again
  patch Node/n1: uncordon after NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: let the request go
  patch-status NodeMaintenance/ops/c: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/b: Pending: The request cannot be served as it stands
  patch-status NodeMaintenance/ops/c: Scheduled: Admitted
  patch NodeMaintenance/ops/c: record that the node is to be uncordoned afterwards
  patch Node/n3: cordon for NodeMaintenance/ops/c
  patch NodeMaintenance/ops/c: record when the request became Ready
  patch-status NodeMaintenance/ops/c: Ready: The node is ready for maintenance
  warning NodeMaintenance/ops/b NodeNotFound: There is no node "n2". The request goes on when there is; if the name is wrong, delete it
  NodeMaintenance/ops/b waits for its node to exist
