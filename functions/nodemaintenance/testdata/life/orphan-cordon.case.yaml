function: node-maintenance
reason: The cordon of a request that was removed by force is lifted, by its event or by the sweep.
brief: true
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: MaintenanceOperatorConfig
metadata: {name: default, namespace: clusterfn}
spec: {maxParallelOperations: 2}
---
apiVersion: v1
kind: Node
metadata: {name: n3}
spec: {unschedulable: true}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
---
apiVersion: v1
kind: Node
metadata: {name: n2}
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
  metadata: {name: b, namespace: ops}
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
purge: NodeMaintenance/ops/a
check:
- apiVersion: v1
  kind: Node
  metadata: {name: n1, labels: {clusterfn.dev/cordoned-for: null}}
  spec: {unschedulable: null}
- apiVersion: v1
  kind: Node
  metadata: {name: n2}
  spec: {unschedulable: true}
expect: |
  patch Node/n1: lift a cordon whose request has gone
  note Node/n1 OrphanCordon: The request fb7c3ab1-87a5-4d6d-915b-c602de03d47b went without a release, so its cordon is lifted
---
purge: NodeMaintenance/ops/b
lost: true
---
deliver: ping
check:
- apiVersion: v1
  kind: Node
  metadata: {name: n2, labels: {clusterfn.dev/cordoned-for: null}}
  spec: {unschedulable: null}
- apiVersion: v1
  kind: Node
  metadata: {name: n3}
  spec: {unschedulable: true}
expect: |
  patch Node/n2: lift a cordon whose request has gone
  note Node/n2 OrphanCordon: The request 07a10ce1-bcb7-40d0-8584-339a8a2db728 went without a release, so its cordon is lifted
  swept 2, 1 changed
