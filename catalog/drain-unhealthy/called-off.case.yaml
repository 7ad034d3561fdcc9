# https://github.com/planetlabs/draino/issues/17
function: drain-unhealthy.fn.yaml
brief: true
reason: A condition that turns Unknown keeps the request, and one that is deleted comes back. Removing the label calls it off.
clock: "2026-01-01T01:00:00Z"
include: [objects.yaml, ../../deploy/crds/node-maintenance/nodemaintenances.maintenance.nvidia.com.yaml]
---
deliver: ping
expect: |
  create NodeMaintenance/default/unhealthy-one: write NodeMaintenance/default/unhealthy-one
  swept 1, 1 changed
---
delete: NodeMaintenance/default/unhealthy-one
check: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: unhealthy-one, namespace: default}}
expect: |
  create NodeMaintenance/default/unhealthy-one: write NodeMaintenance/default/unhealthy-one
---
edit: {apiVersion: v1, kind: Node, metadata: {name: one}, status: {conditions: [{type: KernelDeadlock, status: Unknown, lastTransitionTime: "2026-01-01T01:00:00Z"}]}}
expect: |
  Node/one waits for 2026-01-01T01:05:00Z
---
advance: 10m
check: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: unhealthy-one, namespace: default}}
---
edit: {apiVersion: v1, kind: Node, metadata: {name: one, labels: {clusterfn.dev/drain-unhealthy: null}}}
absent: NodeMaintenance/default/unhealthy-one
expect: |
  delete NodeMaintenance/default/unhealthy-one: remove NodeMaintenance unhealthy-one, which is no longer wanted
