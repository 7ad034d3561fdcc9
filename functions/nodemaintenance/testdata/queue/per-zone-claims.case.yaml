function: node-maintenance
reason: Two replicas have each claimed the one slot of a zone. One claim is taken back before the other is admitted.
settings: {CLUSTERFN_MAX_PER_ZONE: "1", CLUSTERFN_ZONE_LABEL: rack}
brief: true
---
{apiVersion: maintenance.nvidia.com/v1alpha1, kind: MaintenanceOperatorConfig, metadata: {name: default, namespace: clusterfn}, spec: {maxParallelOperations: 9}}
---
{apiVersion: v1, kind: Node, metadata: {name: a1, labels: {rack: a}}}
---
{apiVersion: v1, kind: Node, metadata: {name: a2, labels: {rack: a}}}
---
{apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a1, namespace: ops, finalizers: [maintenance.nvidia.com/finalizer]}, spec: {requestorID: driver, nodeName: a1},
  status: {conditions: [{type: Ready, status: "False", reason: Pending, message: Claiming a slot, lastTransitionTime: "2026-01-01T00:00:00Z"},
    {type: SlotClaimed, status: "True", reason: Claimed, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}}
---
{apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a2, namespace: ops, finalizers: [maintenance.nvidia.com/finalizer]}, spec: {requestorID: driver, nodeName: a2},
  status: {conditions: [{type: Ready, status: "False", reason: Pending, message: Claiming a slot, lastTransitionTime: "2026-01-01T00:00:00Z"},
    {type: SlotClaimed, status: "True", reason: Claimed, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}}
---
deliver: update MaintenanceOperatorConfig/clusterfn/default
check: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a1, namespace: ops}, status: {conditions: [{reason: Ready}, {type: Held}]}}
expect: |
  patch-status NodeMaintenance/ops/a2: Pending: Waiting for a slot: CLUSTERFN_MAX_PER_ZONE is 1, and zone a is full
  patch-status NodeMaintenance/ops/a1: Scheduled: Admitted
  patch NodeMaintenance/ops/a1: take charge of the request
  patch NodeMaintenance/ops/a1: record that the node is to be uncordoned afterwards
  patch Node/a1: cordon for NodeMaintenance/ops/a1
  patch NodeMaintenance/ops/a1: record when the request became Ready
  patch-status NodeMaintenance/ops/a1: Ready: The node is ready for maintenance
  patch NodeMaintenance/ops/a2: take charge of the request
