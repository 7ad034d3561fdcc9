function: node-maintenance
reason: After Ready, no sweep, join, harmless edit or cleared failure evicts the requestor's own pod.
include: [../nodes.yaml]
brief: true
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, drainSpec: {force: true}}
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
  apiVersion: v1
  kind: Pod
  metadata: {name: firmware, namespace: apps, labels: {app: firmware}}
  spec: {nodeName: n1, containers: [{name: main, image: app}]}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
deliver: ping
check:
  apiVersion: v1
  kind: Pod
  metadata: {name: firmware, namespace: apps, deletionTimestamp: null}
expect: |
  swept 2
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {additionalRequestors: [nic]}
check:
  apiVersion: v1
  kind: Pod
  metadata: {name: firmware, namespace: apps, deletionTimestamp: null}
expect: |
  note NodeMaintenance/ops/a Holders: Node n1 is held by driver, nic
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {drainSpec: {timeoutSeconds: 10, podSelector: app}}
expect: |
  note NodeMaintenance/ops/a Holders: Node n1 is held by driver, nic
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {drainSpec: {podSelector: null}}
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: firmware, namespace: apps, deletionTimestamp: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready}, {type: Held}]}
expect: |
  note NodeMaintenance/ops/a Holders: Node n1 is held by driver, nic
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}, {type: RequestorFailed, status: "True", reason: FailedMaintenance, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeMaintenance/ops/a: RequestorFailed: A requestor has reported a failure
  warning NodeMaintenance/ops/a RequestorFailed: The maintenance failed, so node n1 keeps its cordon and slot for driver, nic, with no expiry. Repair it, then clear the condition RequestorFailed or release the request
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{type: Ready, status: "False", reason: RequestorFailed, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}, {type: RequestorFailed, status: "False", reason: FailedMaintenance, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: firmware, namespace: apps, deletionTimestamp: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready}, {type: RequestorFailed}, {type: Held}]}
expect: |
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
