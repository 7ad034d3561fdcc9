function: node-maintenance
reason: A request that states its own time lasts that long, and not as long as the config says.
include: [../nodes.yaml]
brief: true
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops, annotations: {clusterfn.dev/expires-after: 3h}}, spec: {requestorID: driver, nodeName: n1}}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
---
advance: 2h
---
deliver: ping
check:
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: a, namespace: ops}, status: {conditions: [{reason: Ready}, {type: Held}]}}
expect: |
  swept 2
---
advance: 1h
---
deliver: ping
absent: NodeMaintenance/ops/a
expect: |
  delete NodeMaintenance/ops/a: the request has expired
  patch-status NodeMaintenance/ops/a: Released: this request will not be Ready again
  patch Node/n1: uncordon after NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: let the request go
  warning NodeMaintenance/ops/a Expired: driver did not release node n1 within 3h0m0s, so the request is deleted. For longer work, give it more time with --for
  swept 2, 1 changed, 1 held
---
put: {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: b, namespace: ops, annotations: {clusterfn.dev/expires-after: 2 days}}, spec: {requestorID: driver, nodeName: n1}}
check:
- {apiVersion: maintenance.nvidia.com/v1alpha1, kind: NodeMaintenance, metadata: {name: b, namespace: ops}, status: {conditions: [{reason: Pending}, {type: Held}, {reason: InvalidSpec}]}}
expect: |
  patch-status NodeMaintenance/ops/b: Pending: The request cannot be served as it stands
  patch NodeMaintenance/ops/b: take charge of the request
  warning NodeMaintenance/ops/b InvalidSpec: the annotation clusterfn.dev/expires-after is "2 days", which is not a time such as 90m or 8h. Correct the request
