function: node-maintenance
reason: After ten minutes a missing node is left to the sweep, so that the function can sleep.
brief: true
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n4}
expect: |
  patch-status NodeMaintenance/ops/a: Pending: The request cannot be served as it stands
  patch NodeMaintenance/ops/a: take charge of the request
  warning NodeMaintenance/ops/a NodeNotFound: There is no node "n4". The request goes on when there is; if the name is wrong, delete it
  NodeMaintenance/ops/a waits for its node to exist
---
advance: 11m
---
put:
  apiVersion: v1
  kind: Node
  metadata: {name: n4}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Pending, status: "False"}, {type: Held}, {type: Blocked, reason: NodeNotFound}]}
---
deliver: ping
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
expect: |
  patch-status NodeMaintenance/ops/a: Pending: Waiting for a slot
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n4: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
  swept 2, 3 changed
