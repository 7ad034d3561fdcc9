function: node-maintenance
reason: While the config cannot be read, nothing is admitted.
include: [../nodes.yaml]
brief: true
---
refuse: {request: list MaintenanceOperatorConfig/*}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1}
check:
- apiVersion: v1
  kind: Node
  metadata: {name: n1, labels: {clusterfn.dev/cordoned-for: null}}
  spec: {unschedulable: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Pending, status: "False"}, {type: Held}, {type: Blocked, reason: ConfigUnreadable}]}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Waiting for a usable MaintenanceOperatorConfig
  warning NodeMaintenance/ops/a ConfigUnreadable: No request is admitted: the limits cannot be read (refused by the case). Apply the CRDs and the manifests again
---
stopRefusing: true
---
deliver: ping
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
  swept 2, 2 changed
