function: node-maintenance
reason: A number that Go cannot hold stops admission only if it is in the config that counts.
include: [../nodes.yaml]
brief: true
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: MaintenanceOperatorConfig
metadata: {name: default, namespace: clusterfn}
spec: {maxParallelOperations: 2}
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: MaintenanceOperatorConfig
metadata: {name: default, namespace: ops}
spec: {maxNodeMaintenanceTimeSeconds: 9999999999}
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
  status: {conditions: [{reason: Ready}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
---
deliver: ping
expect: |
  warning MaintenanceOperatorConfig/ops/default ConfigInvalid: In MaintenanceOperatorConfig/ops/default, maxNodeMaintenanceTimeSeconds is the number 9999999999, which does not fit an int32. That stops nothing, as only MaintenanceOperatorConfig/clusterfn/default counts. Correct it or delete it
  swept 4, 1 held
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: MaintenanceOperatorConfig
  metadata: {name: default, namespace: clusterfn}
  spec: {maxUnavailable: 9999999999}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  spec: {requestorID: driver, nodeName: n2}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  status: {conditions: [{reason: Pending}, {type: Held}, {type: Blocked, reason: ConfigInvalid}]}
expect: |
  patch NodeMaintenance/ops/b: take charge of the request
  patch-status NodeMaintenance/ops/b: Pending: Waiting for a usable MaintenanceOperatorConfig
  warning NodeMaintenance/ops/b ConfigInvalid: No request is admitted: in MaintenanceOperatorConfig/clusterfn/default, maxUnavailable is the number 9999999999, which does not fit an int32. Correct it
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: MaintenanceOperatorConfig
  metadata: {name: default, namespace: clusterfn}
  spec: {maxUnavailable: 2}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  status: {conditions: [{reason: Ready}, {type: Held}]}
expect: |
  patch-status NodeMaintenance/ops/b: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/b: Scheduled: Admitted
  patch NodeMaintenance/ops/b: record that the node is to be uncordoned afterwards
  patch Node/n2: cordon for NodeMaintenance/ops/b
  patch NodeMaintenance/ops/b: record when the request became Ready
  patch-status NodeMaintenance/ops/b: Ready: The node is ready for maintenance
