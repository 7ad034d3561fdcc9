function: node-maintenance
reason: The sweep warns of an expiry and then deletes the request, unless it is exempt.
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
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops, annotations: {maintenance.nvidia.com/garbage-collector.ignore: "true"}}
  spec: {requestorID: driver, nodeName: n2}
expect: |
  patch NodeMaintenance/ops/b: take charge of the request
  patch-status NodeMaintenance/ops/b: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/b: Scheduled: Admitted
  patch NodeMaintenance/ops/b: record that the node is to be uncordoned afterwards
  patch Node/n2: cordon for NodeMaintenance/ops/b
  patch NodeMaintenance/ops/b: record when the request became Ready
  patch-status NodeMaintenance/ops/b: Ready: The node is ready for maintenance
---
advance: 50m
---
deliver: ping
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
expect: |
  warning NodeMaintenance/ops/a ExpiresSoon: The hold of driver on node n1 expires at 2026-01-01T01:00:00Z. To keep it, annotate the request with maintenance.nvidia.com/garbage-collector.ignore=true
  swept 5, 1 held
---
advance: 10m
---
deliver: ping
check:
- apiVersion: v1
  kind: Node
  metadata: {name: n1, labels: {clusterfn.dev/cordoned-for: null}}
  spec: {unschedulable: null}
- apiVersion: v1
  kind: Node
  metadata: {name: n2}
  spec: {unschedulable: true}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
absent: NodeMaintenance/ops/a
expect: |
  delete NodeMaintenance/ops/a: the request has expired
  patch-status NodeMaintenance/ops/a: Released: this request will not be Ready again
  patch Node/n1: uncordon after NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: let the request go
  warning NodeMaintenance/ops/a Expired: driver did not release node n1 within 1h0m0s, so the request is deleted. For longer work, raise maxNodeMaintenanceTimeSeconds or annotate requests with maintenance.nvidia.com/garbage-collector.ignore=true
  swept 5, 1 changed, 1 held
