function: node-maintenance
reason: A request whose time passes in the queue is not admitted, and holds up no other. One that has its node keeps it.
include: [../nodes.yaml]
brief: true
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops, annotations: {clusterfn.dev/admit-by: "2026-01-01T00:10:00Z"}}, spec: {requestorID: driver, nodeName: n1}}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: b, namespace: ops, annotations: {clusterfn.dev/admit-by: "2026-01-01T01:10:00+01:00"}}, spec: {requestorID: driver, nodeName: n2}}
expect: |
  patch NodeMaintenance/ops/b: take charge of the request
  patch-status NodeMaintenance/ops/b: Pending: Waiting for a slot: maxParallelOperations is 1
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: c, namespace: ops}, spec: {requestorID: driver, nodeName: n3}}
expect: |
  patch NodeMaintenance/ops/c: take charge of the request
  patch-status NodeMaintenance/ops/c: Pending: Waiting for a slot: maxParallelOperations is 1
---
advance: 10m
---
deliver: update NodeMaintenance/ops/a
check: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, status: {conditions: [{reason: Ready}, {type: Held}]}}
---
delete: NodeMaintenance/ops/a
check:
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: b, namespace: ops}, status: {conditions: [{reason: Pending}, {type: Held}, {type: Blocked, reason: TooLate}]}}
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: c, namespace: ops}, status: {conditions: [{reason: Ready}, {type: Held}]}}
expect: |
  patch-status NodeMaintenance/ops/a: Released: this request will not be Ready again
  patch Node/n1: uncordon after NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: let the request go
  patch-status NodeMaintenance/ops/b: Pending: The request cannot be served as it stands
  patch-status NodeMaintenance/ops/c: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/c: Scheduled: Admitted
  patch NodeMaintenance/ops/c: record that the node is to be uncordoned afterwards
  patch Node/n3: cordon for NodeMaintenance/ops/c
  patch NodeMaintenance/ops/c: record when the request became Ready
  patch-status NodeMaintenance/ops/c: Ready: The node is ready for maintenance
  warning NodeMaintenance/ops/b TooLate: The request was to be admitted by 2026-01-01T01:10:00+01:00, and was not. Delete it, or move or remove its annotation clusterfn.dev/admit-by
---
delete: NodeMaintenance/ops/c
expect: |
  patch-status NodeMaintenance/ops/c: Released: this request will not be Ready again
  patch Node/n3: uncordon after NodeMaintenance/ops/c
  patch NodeMaintenance/ops/c: let the request go
---
edit: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: b, namespace: ops, annotations: {clusterfn.dev/admit-by: "tomorrow"}}}
check: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: b, namespace: ops}, status: {conditions: [{reason: Pending}, {type: Held}, {type: Blocked, reason: InvalidSpec}]}}
expect: |
  patch-status NodeMaintenance/ops/b: Pending: The request cannot be served as it stands
  warning NodeMaintenance/ops/b InvalidSpec: the annotation clusterfn.dev/admit-by is "tomorrow", which is not of the form 2026-01-31T12:00:00Z. Correct the request
---
edit: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: b, namespace: ops, annotations: {clusterfn.dev/admit-by: "2026-01-01T02:00:00Z"}}}
check: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: b, namespace: ops}, status: {conditions: [{reason: Ready}, {type: Held}]}}
expect: |
  patch-status NodeMaintenance/ops/b: Pending: Waiting for a slot
  patch-status NodeMaintenance/ops/b: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/b: Scheduled: Admitted
  patch NodeMaintenance/ops/b: record that the node is to be uncordoned afterwards
  patch Node/n2: cordon for NodeMaintenance/ops/b
  patch NodeMaintenance/ops/b: record when the request became Ready
  patch-status NodeMaintenance/ops/b: Ready: The node is ready for maintenance
