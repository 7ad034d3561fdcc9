function: node-maintenance
reason: The schema lets a request have no spec.
brief: true
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Pending, status: "False"}, {type: Held}, {type: Blocked, reason: InvalidSpec}]}
expect: |
  patch-status NodeMaintenance/ops/a: Pending: The request cannot be served as it stands
  patch NodeMaintenance/ops/a: take charge of the request
  warning NodeMaintenance/ops/a InvalidSpec: The request has no spec.nodeName. Delete it, and make one that names a node
  NodeMaintenance/ops/a waits for its node to exist
---
delete: NodeMaintenance/ops/a
absent: NodeMaintenance/ops/a
expect: |
  patch-status NodeMaintenance/ops/a: Released: this request will not be Ready again
  patch NodeMaintenance/ops/a: let the request go
