function: node-maintenance
reason: While a control-plane node is down, only that one is admitted. The other follows once it is back and released.
brief: true
---
{apiVersion: maintenance.nvidia.com/v1alpha1, kind: MaintenanceOperatorConfig, metadata: {name: default, namespace: clusterfn}, spec: {maxParallelOperations: 9}}
---
{apiVersion: v1, kind: Node, metadata: {name: cp1, labels: {node-role.kubernetes.io/control-plane: ""}}, status: {conditions: [{type: Ready, status: "True"}]}}
---
{apiVersion: v1, kind: Node, metadata: {name: cp2, labels: {node-role.kubernetes.io/master: ""}}, status: {conditions: [{type: Ready, status: "Unknown"}]}}
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: cp1, namespace: ops}, spec: {requestorID: driver, nodeName: cp1}}
check:
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: cp1, namespace: ops}, status: {conditions: [{reason: Pending}, {type: Held}]}}
expect: |
  patch NodeMaintenance/ops/cp1: take charge of the request
  patch-status NodeMaintenance/ops/cp1: Pending: Waiting for a slot: the control plane needs this node while cp2 is not Ready
  MaintenanceOperatorConfig/clusterfn/default waits for nodes to become available
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: cp2, namespace: ops}, spec: {requestorID: driver, nodeName: cp2}}
check:
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: cp1, namespace: ops}, status: {conditions: [{reason: Pending}, {type: Held}]}}
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: cp2, namespace: ops}, status: {conditions: [{reason: Ready}, {type: Held}]}}
expect: |
  patch NodeMaintenance/ops/cp2: take charge of the request
  patch-status NodeMaintenance/ops/cp2: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/cp2: Scheduled: Admitted
  patch NodeMaintenance/ops/cp2: record that the node is to be uncordoned afterwards
  patch Node/cp2: cordon for NodeMaintenance/ops/cp2
  patch NodeMaintenance/ops/cp2: record when the request became Ready
  patch-status NodeMaintenance/ops/cp2: Ready: The node is ready for maintenance
---
delete: NodeMaintenance/ops/cp2
check:
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: cp1, namespace: ops}, status: {conditions: [{reason: Pending}, {type: Held}]}}
expect: |
  patch-status NodeMaintenance/ops/cp2: Released: this request will not be Ready again
  patch Node/cp2: uncordon after NodeMaintenance/ops/cp2
  patch NodeMaintenance/ops/cp2: let the request go
---
edit: {apiVersion: v1, kind: Node, metadata: {name: cp2}, status: {conditions: [{type: Ready, status: "True"}]}}
check:
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: cp1, namespace: ops}, status: {conditions: [{reason: Ready}, {type: Held}]}}
expect: |
  patch-status NodeMaintenance/ops/cp1: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/cp1: Scheduled: Admitted
  patch NodeMaintenance/ops/cp1: record that the node is to be uncordoned afterwards
  patch Node/cp1: cordon for NodeMaintenance/ops/cp1
  patch NodeMaintenance/ops/cp1: record when the request became Ready
  patch-status NodeMaintenance/ops/cp1: Ready: The node is ready for maintenance
