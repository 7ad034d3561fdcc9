# https://github.com/planetlabs/draino/issues/50
function: drain-unhealthy.fn.yaml
brief: true
reason: A condition that passes in time drains nothing. Nor does a lasting one on a node without the label.
include: [objects.yaml, ../../deploy/crds/node-maintenance/nodemaintenances.maintenance.nvidia.com.yaml]
---
{apiVersion: v1, kind: Node, metadata: {name: two}, status: {conditions: [{type: KernelDeadlock, status: "True", lastTransitionTime: "2025-12-01T00:00:00Z"}]}}
---
deliver: ping
expect: |
  Node/one waits for 2026-01-01T00:05:00Z
  swept 1, 1 waiting
---
advance: 4m
---
edit: {apiVersion: v1, kind: Node, metadata: {name: one}, status: {conditions: [{type: KernelDeadlock, status: "False", lastTransitionTime: "2026-01-01T00:04:00Z"}]}}
---
advance: 10m
absent: [NodeMaintenance/default/unhealthy-one, NodeMaintenance/default/unhealthy-two]
