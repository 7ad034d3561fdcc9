function: node-maintenance
reason: A pool is paused before the cordon, and until its last request goes, even if that node has gone first.
brief: true
include: [../openshift.yaml]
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
check:
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata: {name: worker, annotations: {maintenance.nvidia.com/mcp-paused: "true"}}
  spec: {paused: true}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops, labels: {maintenance.nvidia.com/paused-mcp-name: worker}}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record the pool to pause
  patch MachineConfigPool/worker: pause for NodeMaintenance/ops/a
  patch-status NodeMaintenance/ops/a: Cordon: The MachineConfigPool worker is paused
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
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/b: take charge of the request
  patch-status NodeMaintenance/ops/b: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/b: Scheduled: Admitted
  patch NodeMaintenance/ops/b: record the pool to pause
  patch MachineConfigPool/worker: pause for NodeMaintenance/ops/b
  patch-status NodeMaintenance/ops/b: Cordon: The MachineConfigPool worker is paused
  patch NodeMaintenance/ops/b: record that the node is to be uncordoned afterwards
  patch Node/n2: cordon for NodeMaintenance/ops/b
  patch NodeMaintenance/ops/b: record when the request became Ready
  patch-status NodeMaintenance/ops/b: Ready: The node is ready for maintenance
---
delete: NodeMaintenance/ops/a
check:
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata: {name: worker, annotations: {maintenance.nvidia.com/mcp-paused: "true"}}
  spec: {paused: true}
- apiVersion: v1
  kind: Node
  metadata: {name: n1, labels: {clusterfn.dev/cordoned-for: null}}
  spec: {unschedulable: null}
expect: |
  patch-status NodeMaintenance/ops/a: Released: this request will not be Ready again
  patch Node/n1: uncordon after NodeMaintenance/ops/a
  patch MachineConfigPool/worker: note the release of NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: let the request go
---
delete: Node/n2
---
delete: NodeMaintenance/ops/b
check:
  apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata: {name: worker, annotations: {maintenance.nvidia.com/mcp-paused: null}}
  spec: {paused: false}
absent: NodeMaintenance/ops/b
expect: |
  patch-status NodeMaintenance/ops/b: Released: this request will not be Ready again
  patch MachineConfigPool/worker: unpause after NodeMaintenance/ops/b
  patch NodeMaintenance/ops/b: let the request go
