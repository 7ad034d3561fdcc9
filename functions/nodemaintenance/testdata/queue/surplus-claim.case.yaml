function: node-maintenance
reason: Of two claims on one slot, the lower is revoked before the higher is admitted.
include: [../nodes.yaml]
brief: true
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: NodeMaintenance
metadata: {name: a, namespace: ops, finalizers: [maintenance.nvidia.com/finalizer]}
spec: {requestorID: driver, nodeName: n1}
status: {conditions: [{type: Ready, status: "False", reason: Pending, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}, {type: SlotClaimed, status: "True", reason: Claimed, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: NodeMaintenance
metadata: {name: b, namespace: ops, finalizers: [maintenance.nvidia.com/finalizer]}
spec: {requestorID: driver, nodeName: n2}
status: {conditions: [{type: Ready, status: "False", reason: Pending, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}, {type: SlotClaimed, status: "True", reason: Claimed, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
---
deliver: ping
check:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  status: {conditions: [{reason: Pending, status: "False"}, {type: Held}]}
- apiVersion: v1
  kind: Node
  metadata: {name: n2, labels: {clusterfn.dev/cordoned-for: null}}
  spec: {unschedulable: null}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch NodeMaintenance/ops/b: take charge of the request
  patch-status NodeMaintenance/ops/b: Pending: Waiting for a slot: maxParallelOperations is 1
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
  swept 3, 4 changed
