function: node-maintenance
reason: A request is Ready again once its failure is cleared.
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
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}, {type: RequestorFailed, status: "True", reason: FailedMaintenance, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeMaintenance/ops/a: RequestorFailed: A requestor has reported a failure
  warning NodeMaintenance/ops/a RequestorFailed: The maintenance failed, so node n1 keeps its cordon and slot for driver, with no expiry. Repair it, then clear the condition RequestorFailed or release the request
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{type: Ready, status: "False", reason: RequestorFailed, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}, {type: RequestorFailed, status: "False", reason: FailedMaintenance, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: RequestorFailed}, {type: Held}]}
expect: |
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
