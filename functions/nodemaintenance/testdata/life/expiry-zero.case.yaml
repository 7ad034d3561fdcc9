function: node-maintenance
reason: A time of 0 means the next sweep, and not the next event.
brief: true
clock: "2026-01-01T00:05:00Z"
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: MaintenanceOperatorConfig
metadata: {name: default, namespace: clusterfn}
spec: {maxNodeMaintenanceTimeSeconds: 0}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
spec: {unschedulable: true}
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: NodeMaintenance
metadata: {name: a, namespace: ops, finalizers: [maintenance.nvidia.com/finalizer], annotations: {maintenance.nvidia.com/node-initial-state.unschedulable: "false", maintenance.nvidia.com/ready-time: "2026-01-01T00:00:00Z"}}
spec: {requestorID: driver, nodeName: n1}
status: {conditions: [{type: Ready, status: "True", reason: Ready, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
---
deliver: update NodeMaintenance/ops/a
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}]}
expect: |
  patch Node/n1: cordon for NodeMaintenance/ops/a
---
deliver: ping
check:
  apiVersion: v1
  kind: Node
  metadata: {name: n1, labels: {clusterfn.dev/cordoned-for: null}}
  spec: {unschedulable: null}
absent: NodeMaintenance/ops/a
expect: |
  delete NodeMaintenance/ops/a: the request has expired
  patch-status NodeMaintenance/ops/a: Released: this request will not be Ready again
  patch Node/n1: uncordon after NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: let the request go
  warning NodeMaintenance/ops/a Expired: driver did not release node n1 within 0s, so the request is deleted. For longer work, raise maxNodeMaintenanceTimeSeconds or annotate requests with maintenance.nvidia.com/garbage-collector.ignore=true
  swept 3, 1 changed, 1 held
