# https://github.com/planetlabs/draino/issues/27
# https://github.com/planetlabs/draino/issues/116
function: drain-unhealthy.fn.yaml
brief: true
reason: A lasting condition brings a request that does not expire. It goes once the condition has been gone as long.
include: [objects.yaml, ../../deploy/crds/node-maintenance/nodemaintenances.maintenance.nvidia.com.yaml]
---
deliver: ping
absent: NodeMaintenance/default/unhealthy-one
expect: |
  Node/one waits for 2026-01-01T00:05:00Z
  swept 1, 1 waiting
---
advance: 5m
check: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: unhealthy-one, namespace: default,
  annotations: {maintenance.nvidia.com/garbage-collector.ignore: "true"}}, spec: {nodeName: one, cordon: true}}
expect: |
  create NodeMaintenance/default/unhealthy-one: write NodeMaintenance/default/unhealthy-one
---
edit: {apiVersion: v1, kind: Node, metadata: {name: one}, status: {conditions: [{type: KernelDeadlock, status: "False", lastTransitionTime: "2026-01-01T00:05:00Z"}]}}
check: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: unhealthy-one, namespace: default}}
expect: |
  Node/one waits for 2026-01-01T00:10:00Z
---
advance: 5m
absent: NodeMaintenance/default/unhealthy-one
expect: |
  delete NodeMaintenance/default/unhealthy-one: remove NodeMaintenance unhealthy-one, which is no longer wanted
