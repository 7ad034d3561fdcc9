function: node-maintenance
reason: A time that Go cannot read concerns one request, and the requestor's condition stays as it was written.
include: [../nodes.yaml]
brief: true
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: MaintenanceOperatorConfig
metadata: {name: default, namespace: clusterfn}
spec: {maxParallelOperations: 2}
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
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}, {type: RequestorFailed, status: "False", reason: FailedMaintenance, message: "", lastTransitionTime: "2026-01-01t00:00:00z"}]}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready}, {type: RequestorFailed}]}
expect: |
  warning NodeMaintenance/ops/a InvalidSpec: the lastTransitionTime of the condition RequestorFailed is "2026-01-01t00:00:00z", which is not of the form 2026-01-31T12:00:00Z. Correct the request
---
put:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  spec: {requestorID: driver, nodeName: n2}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: c, namespace: ops}
  spec: {requestorID: driver, nodeName: n3}
check:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  status: {conditions: [{reason: Ready}, {type: Held}]}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: c, namespace: ops}
  status: {conditions: [{reason: Pending}, {type: Held}]}
alsoAllow:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: c, namespace: ops}
  status: {conditions: [{reason: Ready}, {type: Held}]}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  status: {conditions: [{reason: Pending}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/b: take charge of the request
  patch-status NodeMaintenance/ops/b: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/b: Scheduled: Admitted
  patch NodeMaintenance/ops/b: record that the node is to be uncordoned afterwards
  patch Node/n2: cordon for NodeMaintenance/ops/b
  patch NodeMaintenance/ops/b: record when the request became Ready
  patch-status NodeMaintenance/ops/b: Ready: The node is ready for maintenance
  patch NodeMaintenance/ops/c: take charge of the request
  patch-status NodeMaintenance/ops/c: Pending: Waiting for a slot: maxParallelOperations is 2
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}, {type: RequestorFailed, status: "True", reason: FailedMaintenance, message: "", lastTransitionTime: "2026-01-01t00:00:00z"}]}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: RequestorFailed}, {lastTransitionTime: "2026-01-01t00:00:00z"}, {type: Held}, {type: Blocked, reason: InvalidSpec}]}
expect: |
  patch-status NodeMaintenance/ops/a: RequestorFailed: A requestor has reported a failure
  patch-status NodeMaintenance/ops/a: RequestorFailed: The request cannot be served as it stands
  warning NodeMaintenance/ops/a RequestorFailed: The maintenance failed, so node n1 keeps its cordon and slot for driver, with no expiry. Repair it, then clear the condition RequestorFailed or release the request
---
delete: NodeMaintenance/ops/a
absent: NodeMaintenance/ops/a
check:
- apiVersion: v1
  kind: Node
  metadata: {name: n1}
  spec: {unschedulable: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: c, namespace: ops}
  status: {conditions: [{reason: Ready}, {type: Held}]}
expect: |
  patch-status NodeMaintenance/ops/a: Released: this request will not be Ready again
  patch Node/n1: uncordon after NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: let the request go
  patch-status NodeMaintenance/ops/c: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/c: Scheduled: Admitted
  patch NodeMaintenance/ops/c: record that the node is to be uncordoned afterwards
  patch Node/n3: cordon for NodeMaintenance/ops/c
  patch NodeMaintenance/ops/c: record when the request became Ready
  patch-status NodeMaintenance/ops/c: Ready: The node is ready for maintenance
