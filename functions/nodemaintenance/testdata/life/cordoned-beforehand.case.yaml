function: node-maintenance
reason: A cordon that was there before the request stays after it.
brief: true
---
apiVersion: v1
kind: Node
metadata: {name: n1}
spec: {unschedulable: true}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops, annotations: {maintenance.nvidia.com/node-initial-state.unschedulable: "true"}}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node was cordoned already, and is to stay so
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
---
delete: NodeMaintenance/ops/a
check:
  apiVersion: v1
  kind: Node
  metadata: {name: n1}
  spec: {unschedulable: true}
absent: NodeMaintenance/ops/a
expect: |
  patch-status NodeMaintenance/ops/a: Released: this request will not be Ready again
  patch Node/n1: note the release of NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: let the request go
