function: node-maintenance
reason: A full zone holds up no other, and the nodes without the label are one zone.
settings: {CLUSTERFN_MAX_PER_ZONE: "1", CLUSTERFN_ZONE_LABEL: rack}
brief: true
---
{apiVersion: maintenance.nvidia.com/v1alpha1, kind: MaintenanceOperatorConfig, metadata: {name: default, namespace: clusterfn}, spec: {maxParallelOperations: 9}}
---
{apiVersion: v1, kind: Node, metadata: {name: a1, labels: {rack: a}}}
---
{apiVersion: v1, kind: Node, metadata: {name: a2, labels: {rack: a}}}
---
{apiVersion: v1, kind: Node, metadata: {name: b1, labels: {rack: b}}}
---
{apiVersion: v1, kind: Node, metadata: {name: x1}}
---
{apiVersion: v1, kind: Node, metadata: {name: x2}}
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a1, namespace: ops}, spec: {requestorID: driver, nodeName: a1}}
expect: |
  patch NodeMaintenance/ops/a1: take charge of the request
  patch-status NodeMaintenance/ops/a1: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a1: Scheduled: Admitted
  patch NodeMaintenance/ops/a1: record that the node is to be uncordoned afterwards
  patch Node/a1: cordon for NodeMaintenance/ops/a1
  patch NodeMaintenance/ops/a1: record when the request became Ready
  patch-status NodeMaintenance/ops/a1: Ready: The node is ready for maintenance
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a2, namespace: ops}, spec: {requestorID: driver, nodeName: a2}}
check: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a2, namespace: ops}, status: {conditions: [{reason: Pending}, {type: Held}]}}
expect: |
  patch NodeMaintenance/ops/a2: take charge of the request
  patch-status NodeMaintenance/ops/a2: Pending: Waiting for a slot: CLUSTERFN_MAX_PER_ZONE is 1, and zone a is full
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: b1, namespace: ops}, spec: {requestorID: driver, nodeName: b1}}
check: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: b1, namespace: ops}, status: {conditions: [{reason: Ready}, {type: Held}]}}
expect: |
  patch NodeMaintenance/ops/b1: take charge of the request
  patch-status NodeMaintenance/ops/b1: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/b1: Scheduled: Admitted
  patch NodeMaintenance/ops/b1: record that the node is to be uncordoned afterwards
  patch Node/b1: cordon for NodeMaintenance/ops/b1
  patch NodeMaintenance/ops/b1: record when the request became Ready
  patch-status NodeMaintenance/ops/b1: Ready: The node is ready for maintenance
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: x1, namespace: ops}, spec: {requestorID: driver, nodeName: x1}}
expect: |
  patch NodeMaintenance/ops/x1: take charge of the request
  patch-status NodeMaintenance/ops/x1: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/x1: Scheduled: Admitted
  patch NodeMaintenance/ops/x1: record that the node is to be uncordoned afterwards
  patch Node/x1: cordon for NodeMaintenance/ops/x1
  patch NodeMaintenance/ops/x1: record when the request became Ready
  patch-status NodeMaintenance/ops/x1: Ready: The node is ready for maintenance
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: x2, namespace: ops}, spec: {requestorID: driver, nodeName: x2}}
check: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: x2, namespace: ops}, status: {conditions: [{reason: Pending}, {type: Held}]}}
expect: |
  patch NodeMaintenance/ops/x2: take charge of the request
  patch-status NodeMaintenance/ops/x2: Pending: Waiting for a slot: CLUSTERFN_MAX_PER_ZONE is 1, and the nodes without the label rack count as one zone
---
delete: NodeMaintenance/ops/a1
check:
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a2, namespace: ops}, status: {conditions: [{reason: Ready}, {type: Held}]}}
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: x2, namespace: ops}, status: {conditions: [{reason: Pending}, {type: Held}]}}
expect: |
  patch-status NodeMaintenance/ops/a1: Released: this request will not be Ready again
  patch Node/a1: uncordon after NodeMaintenance/ops/a1
  patch NodeMaintenance/ops/a1: let the request go
  patch-status NodeMaintenance/ops/a2: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a2: Scheduled: Admitted
  patch NodeMaintenance/ops/a2: record that the node is to be uncordoned afterwards
  patch Node/a2: cordon for NodeMaintenance/ops/a2
  patch NodeMaintenance/ops/a2: record when the request became Ready
  patch-status NodeMaintenance/ops/a2: Ready: The node is ready for maintenance
