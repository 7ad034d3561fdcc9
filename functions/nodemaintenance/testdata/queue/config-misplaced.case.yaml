function: node-maintenance
reason: A config that is only in another namespace admits nothing, and neither does a broken one.
include: [../nodes.yaml]
brief: true
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: MaintenanceOperatorConfig
metadata: {name: default, namespace: nvidia}
spec: {maxParallelOperations: 2}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Pending, status: "False"}, {type: Held}, {type: Blocked, reason: ConfigMisplaced}]}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Waiting for a usable MaintenanceOperatorConfig
  warning NodeMaintenance/ops/a ConfigMisplaced: No request is admitted: the MaintenanceOperatorConfig named default is in namespace nvidia, not clusterfn. Set CLUSTERFN_CONFIG_NAMESPACE=nvidia, or create one in clusterfn
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: MaintenanceOperatorConfig
  metadata: {name: default, namespace: clusterfn}
  spec: {maxParallelOperations: two}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Pending, status: "False"}, {type: Held}, {type: Blocked, reason: ConfigInvalid}]}
expect: |
  patch-status NodeMaintenance/ops/a: Pending: Waiting for a usable MaintenanceOperatorConfig
  warning NodeMaintenance/ops/a ConfigInvalid: No request is admitted: MaintenanceOperatorConfig/clusterfn/default has the limit "two". Write a whole number without quotes, or a percentage such as 10%
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: MaintenanceOperatorConfig
  metadata: {name: default, namespace: clusterfn}
  spec: {maxParallelOperations: 2}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
expect: |
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
