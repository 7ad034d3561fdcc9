function: node-maintenance
reason: Either limit at 0 admits nothing, from the first event on. A deleted config stops counting at once.
brief: true
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: MaintenanceOperatorConfig
metadata: {name: default, namespace: clusterfn}
spec: {maxUnavailable: 0}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
spec: {unschedulable: true}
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
  status: {conditions: [{reason: Pending, status: "False", message: "Waiting for a slot: maxUnavailable is 0, which pauses admission"}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Waiting for a slot: maxUnavailable is 0, which pauses admission
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: MaintenanceOperatorConfig
  metadata: {name: default, namespace: clusterfn}
  spec: {maxParallelOperations: 0}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Pending, status: "False", message: "Waiting for a slot: maxParallelOperations is 0"}, {type: Held}]}
expect: |
  patch-status NodeMaintenance/ops/a: Pending: Waiting for a slot: maxParallelOperations is 0
---
delete: MaintenanceOperatorConfig/clusterfn/default
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
expect: |
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node was cordoned already, and is to stay so
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
