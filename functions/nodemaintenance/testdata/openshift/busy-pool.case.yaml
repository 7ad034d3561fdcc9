function: node-maintenance
reason: A request waits for a pool that is updating, or that someone else has paused, and leaves that pause alone.
brief: true
include: [../openshift.yaml]
---
edit:
  apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata: {name: worker}
  spec: {configuration: {name: rendered-2}}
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
  status: {conditions: [{reason: Scheduled, status: "False"}, {type: Held}, {type: Blocked, reason: PoolBusy}]}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch-status NodeMaintenance/ops/a: Scheduled: Waiting to pause the node's MachineConfigPool
  warning NodeMaintenance/ops/a PoolBusy: The MachineConfigPool worker is updating. The request goes on when it has finished
  NodeMaintenance/ops/a waits for its MachineConfigPool
---
edit:
  apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata: {name: worker}
  spec: {paused: true}
  status: {configuration: {name: rendered-2}}
---
advance: 10s
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Scheduled, status: "False"}, {type: Held}, {type: Blocked, reason: PoolBusy}]}
expect: |
  patch-status NodeMaintenance/ops/a: Scheduled: Waiting to pause the node's MachineConfigPool
  warning NodeMaintenance/ops/a PoolBusy: Someone else has paused the MachineConfigPool worker. The request goes on when they unpause it
---
delete: NodeMaintenance/ops/a
check:
  apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata: {name: worker}
  spec: {paused: true}
absent: NodeMaintenance/ops/a
expect: |
  patch-status NodeMaintenance/ops/a: Released: this request will not be Ready again
  patch Node/n1: note the release of NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: let the request go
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
  patch-status NodeMaintenance/ops/b: Scheduled: Waiting to pause the node's MachineConfigPool
  warning NodeMaintenance/ops/b PoolBusy: Someone else has paused the MachineConfigPool worker. The request goes on when they unpause it
  NodeMaintenance/ops/b waits for its MachineConfigPool
---
edit:
  apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata: {name: worker}
  spec: {paused: false}
---
advance: 10s
check:
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata: {name: worker, annotations: {maintenance.nvidia.com/mcp-paused: "true"}}
  spec: {paused: true}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: b, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
expect: |
  patch NodeMaintenance/ops/b: record the pool to pause
  patch MachineConfigPool/worker: pause for NodeMaintenance/ops/b
  patch-status NodeMaintenance/ops/b: Cordon: The MachineConfigPool worker is paused
  patch NodeMaintenance/ops/b: record that the node is to be uncordoned afterwards
  patch Node/n2: cordon for NodeMaintenance/ops/b
  patch NodeMaintenance/ops/b: record when the request became Ready
  patch-status NodeMaintenance/ops/b: Ready: The node is ready for maintenance
