function: node-maintenance
reason: A setting lifts the rule for the control plane.
settings: {CLUSTERFN_PROTECT_CONTROL_PLANE: "false"}
brief: true
---
{apiVersion: maintenance.nvidia.com/v1alpha1, kind: MaintenanceOperatorConfig, metadata: {name: default, namespace: clusterfn}, spec: {maxParallelOperations: 9}}
---
{apiVersion: v1, kind: Node, metadata: {name: cp1, labels: {node-role.kubernetes.io/control-plane: ""}}, status: {conditions: [{type: Ready, status: "True"}]}}
---
{apiVersion: v1, kind: Node, metadata: {name: cp2, labels: {node-role.kubernetes.io/control-plane: ""}}, status: {conditions: [{type: Ready, status: "True"}]}}
---
{apiVersion: v1, kind: Node, metadata: {name: cp3, labels: {node-role.kubernetes.io/control-plane: ""}}, status: {conditions: [{type: Ready, status: "False"}]}}
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: cp1, namespace: ops}, spec: {requestorID: driver, nodeName: cp1}}
expect: |
  patch NodeMaintenance/ops/cp1: take charge of the request
  patch-status NodeMaintenance/ops/cp1: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/cp1: Scheduled: Admitted
  patch NodeMaintenance/ops/cp1: record that the node is to be uncordoned afterwards
  patch Node/cp1: cordon for NodeMaintenance/ops/cp1
  patch NodeMaintenance/ops/cp1: record when the request became Ready
  patch-status NodeMaintenance/ops/cp1: Ready: The node is ready for maintenance
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: cp2, namespace: ops}, spec: {requestorID: driver, nodeName: cp2}}
check:
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: cp1, namespace: ops}, status: {conditions: [{reason: Ready}, {type: Held}]}}
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: cp2, namespace: ops}, status: {conditions: [{reason: Ready}, {type: Held}]}}
expect: |
  patch NodeMaintenance/ops/cp2: take charge of the request
  patch-status NodeMaintenance/ops/cp2: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/cp2: Scheduled: Admitted
  patch NodeMaintenance/ops/cp2: record that the node is to be uncordoned afterwards
  patch Node/cp2: cordon for NodeMaintenance/ops/cp2
  patch NodeMaintenance/ops/cp2: record when the request became Ready
  patch-status NodeMaintenance/ops/cp2: Ready: The node is ready for maintenance
