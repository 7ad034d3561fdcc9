function: node-maintenance
reason: Requests are taken over as NVIDIA's operator leaves them in its other phases.
brief: true
---
apiVersion: v1
kind: Node
metadata: {name: n1}
---
apiVersion: v1
kind: Node
metadata: {name: n2}
---
apiVersion: v1
kind: Node
metadata: {name: n3}
spec: {unschedulable: true}
---
apiVersion: v1
kind: Node
metadata: {name: n4}
spec: {unschedulable: true}
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: NodeMaintenance
metadata: {name: scheduled, namespace: ops}
spec: {requestorID: driver, nodeName: n1}
status: {conditions: [{type: Ready, status: "False", reason: Scheduled, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: NodeMaintenance
metadata: {name: recorded, namespace: ops, finalizers: [maintenance.nvidia.com/finalizer], annotations: {maintenance.nvidia.com/node-initial-state.unschedulable: "false"}}
spec: {requestorID: driver, nodeName: n2}
status: {conditions: [{type: Ready, status: "False", reason: Cordon, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: NodeMaintenance
metadata: {name: deleted, namespace: ops, finalizers: [maintenance.nvidia.com/finalizer], annotations: {maintenance.nvidia.com/node-initial-state.unschedulable: "false"}, deletionTimestamp: "2026-01-01T00:00:00Z"}
spec: {requestorID: driver, nodeName: n3}
status: {conditions: [{type: Ready, status: "True", reason: Ready, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: NodeMaintenance
metadata: {name: joined, namespace: ops, finalizers: [maintenance.nvidia.com/finalizer], annotations: {maintenance.nvidia.com/node-initial-state.unschedulable: "false"}, deletionTimestamp: "2026-01-01T00:00:00Z"}
spec: {requestorID: driver, nodeName: n4, additionalRequestors: [nic]}
status: {conditions: [{type: Ready, status: "True", reason: Ready, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
---
deliver: ping
check:
- apiVersion: v1
  kind: Node
  metadata: {name: n1}
  spec: {unschedulable: true}
- apiVersion: v1
  kind: Node
  metadata: {name: n2}
  spec: {unschedulable: true}
- apiVersion: v1
  kind: Node
  metadata: {name: n3, labels: {clusterfn.dev/cordoned-for: null}}
  spec: {unschedulable: null}
- apiVersion: v1
  kind: Node
  metadata: {name: n4}
  spec: {unschedulable: true}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: scheduled, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: recorded, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: joined, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}]}
absent: NodeMaintenance/ops/deleted
expect: |
  patch-status NodeMaintenance/ops/deleted: Released: this request will not be Ready again
  patch Node/n3: uncordon after NodeMaintenance/ops/deleted
  patch NodeMaintenance/ops/deleted: let the request go
  patch Node/n4: cordon for NodeMaintenance/ops/joined
  note NodeMaintenance/ops/joined Holders: Node n4 is held by nic
  patch NodeMaintenance/ops/recorded: take charge of the request
  patch Node/n2: cordon for NodeMaintenance/ops/recorded
  patch NodeMaintenance/ops/recorded: record when the request became Ready
  patch-status NodeMaintenance/ops/recorded: Ready: The node is ready for maintenance
  patch NodeMaintenance/ops/scheduled: take charge of the request
  patch NodeMaintenance/ops/scheduled: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/scheduled
  patch NodeMaintenance/ops/scheduled: record when the request became Ready
  patch-status NodeMaintenance/ops/scheduled: Ready: The node is ready for maintenance
  swept 7, 4 changed
