function: node-maintenance
reason: With a long sweep period, the warning comes early enough for one sweep to give it.
include: [../nodes.yaml]
settings: {CLUSTERFN_SWEEP_PERIOD: 30m}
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
advance: 28m
---
deliver: ping
expect: |
  swept 2
---
advance: 2m
---
deliver: ping
expect: |
  warning NodeMaintenance/ops/a ExpiresSoon: The hold of driver on node n1 expires at 2026-01-01T01:00:00Z. To keep it, annotate the request with maintenance.nvidia.com/garbage-collector.ignore=true
  swept 2, 1 held
