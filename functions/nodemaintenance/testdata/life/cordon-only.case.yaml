function: node-maintenance
reason: The shortest life, with every write in full. It records before it cordons, and uncordons before it forgets.
include: [../nodes.yaml]
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1}
check:
- apiVersion: v1
  kind: Node
  metadata: {name: n1}
  spec: {unschedulable: true}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops, finalizers: [maintenance.nvidia.com/finalizer], ownerReferences: [{kind: Node, name: n1}], annotations: {maintenance.nvidia.com/node-initial-state.unschedulable: "false", maintenance.nvidia.com/ready-time: "2026-01-01T00:00:00Z"}}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held, message: "driver"}]}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
    metadata:
      finalizers:
      - maintenance.nvidia.com/finalizer
      ownerReferences:
      - apiVersion: v1
        kind: Node
        name: n1
        uid: ff1bb861-dc94-4342-abab-81217e13554f
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
    status:
      conditions:
      - lastTransitionTime: "2026-01-01T00:00:00Z"
        message: Claiming a slot
        observedGeneration: 1
        reason: Pending
        status: "False"
        type: Ready
      - lastTransitionTime: "2026-01-01T00:00:00Z"
        message: driver
        observedGeneration: 1
        reason: ByOwner
        status: "True"
        type: Held
      - lastTransitionTime: "2026-01-01T00:00:00Z"
        message: ""
        observedGeneration: 1
        reason: Claimed
        status: "True"
        type: SlotClaimed
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
    status:
      conditions:
      - lastTransitionTime: "2026-01-01T00:00:00Z"
        message: Admitted
        observedGeneration: 1
        reason: Scheduled
        status: "False"
        type: Ready
      - lastTransitionTime: "2026-01-01T00:00:00Z"
        message: driver
        observedGeneration: 1
        reason: ByOwner
        status: "True"
        type: Held
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
    metadata:
      annotations:
        maintenance.nvidia.com/node-initial-state.unschedulable: "false"
  patch Node/n1: cordon for NodeMaintenance/ops/a
    metadata:
      labels:
        clusterfn.dev/cordoned-for: fb7c3ab1-87a5-4d6d-915b-c602de03d47b
    spec:
      unschedulable: true
  patch NodeMaintenance/ops/a: record when the request became Ready
    metadata:
      annotations:
        clusterfn.dev/drained-for: "null"
        maintenance.nvidia.com/ready-time: "2026-01-01T00:00:00Z"
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
    status:
      conditions:
      - lastTransitionTime: "2026-01-01T00:00:00Z"
        message: The node is ready for maintenance
        reason: Ready
        status: "True"
        type: Ready
      - lastTransitionTime: "2026-01-01T00:00:00Z"
        message: driver
        reason: ByOwner
        status: "True"
        type: Held
---
delete: NodeMaintenance/ops/a
check:
  apiVersion: v1
  kind: Node
  metadata: {name: n1, labels: {clusterfn.dev/cordoned-for: null}}
  spec: {unschedulable: null}
absent: NodeMaintenance/ops/a
expect: |
  patch-status NodeMaintenance/ops/a: Released: this request will not be Ready again
    status:
      conditions:
      - lastTransitionTime: "2026-01-01T00:00:00Z"
        message: 'Released: this request will not be Ready again'
        observedGeneration: 2
        reason: Cordon
        status: "False"
        type: Ready
      - lastTransitionTime: "2026-01-01T00:00:00Z"
        message: ""
        observedGeneration: 2
        reason: Released
        status: "False"
        type: Held
  patch Node/n1: uncordon after NodeMaintenance/ops/a
    metadata:
      annotations:
        clusterfn.dev/last-released: fb7c3ab1-87a5-4d6d-915b-c602de03d47b
      labels: null
    spec:
      unschedulable: null
  patch NodeMaintenance/ops/a: let the request go
    metadata:
      annotations:
        maintenance.nvidia.com/node-initial-state.unschedulable: null
      finalizers: null
