function: node-maintenance
reason: The process died between the admission and the cordon, and the time has passed since. No drain starts.
include: [../nodes.yaml]
clock: "2026-01-01T00:20:00Z"
brief: true
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: NodeMaintenance
metadata:
  name: a
  namespace: ops
  finalizers: [maintenance.nvidia.com/finalizer]
  annotations: {clusterfn.dev/admit-by: "2026-01-01T00:10:00Z", maintenance.nvidia.com/node-initial-state.unschedulable: "false"}
spec: {requestorID: driver, nodeName: n1, drainSpec: {}}
status: {conditions: [{type: Ready, status: "False", reason: Scheduled, message: Admitted, lastTransitionTime: "2026-01-01T00:09:59Z"}]}
---
deliver: update NodeMaintenance/ops/a
check:
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, status: {conditions: [{reason: Pending}, {type: Held}, {type: Blocked, reason: TooLate}]}}
- {apiVersion: v1, kind: Node, metadata: {name: n1}, spec: {unschedulable: null}}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch NodeMaintenance/ops/a: forget the node's state
  patch-status NodeMaintenance/ops/a: Pending: The request cannot be served as it stands
  warning NodeMaintenance/ops/a TooLate: The request was to be admitted by 2026-01-01T00:10:00Z, and was not. Delete it, or move or remove its annotation clusterfn.dev/admit-by
