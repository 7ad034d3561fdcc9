function: node-maintenance
reason: A bad filter or selector is named, and takes no slot and no node.
include: [../nodes.yaml]
brief: true
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, drainSpec: {podEvictionFilters: [{byResourceNameRegex: "*gpu"}]}}
check:
- apiVersion: v1
  kind: Node
  metadata: {name: n1, labels: {clusterfn.dev/cordoned-for: null}}
  spec: {unschedulable: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Pending, status: "False"}, {type: Held}, {type: Blocked, reason: InvalidSpec}]}
expect: |
  patch-status NodeMaintenance/ops/a: Pending: The request cannot be served as it stands
  patch NodeMaintenance/ops/a: take charge of the request
  warning NodeMaintenance/ops/a InvalidSpec: spec.drainSpec.podEvictionFilters[0]: error parsing regexp: missing argument to repetition operator: `*`. Correct the request
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {drainSpec: {podEvictionFilters: [{}]}}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Pending, status: "False"}, {type: Held}, {type: Blocked, reason: InvalidSpec}]}
expect: |
  patch-status NodeMaintenance/ops/a: Pending: The request cannot be served as it stands
  warning NodeMaintenance/ops/a InvalidSpec: spec.drainSpec.podEvictionFilters[0] has no byResourceNameRegex. Correct the request
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {drainSpec: {podEvictionFilters: null, podSelector: "a in b"}}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Pending, status: "False"}, {type: Held}, {type: Blocked, reason: InvalidSpec}]}
expect: |
  patch-status NodeMaintenance/ops/a: Pending: The request cannot be served as it stands
  warning NodeMaintenance/ops/a InvalidSpec: spec.drainSpec.podSelector "a in b" is not a label selector: unable to parse requirement: found 'b' expected: '('. Correct the request
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {drainSpec: {podSelector: null}}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
expect: |
  patch-status NodeMaintenance/ops/a: Pending: Waiting for a slot
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
  note NodeMaintenance/ops/a Holders: Node n1 is held by driver
---
# Broken once Ready, in a way that asks for no more pods, the request stays Ready and is named.
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {waitForPodCompletion: {podSelector: "!"}}
check:
- apiVersion: v1
  kind: Node
  metadata: {name: n1}
  spec: {unschedulable: true}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}]}
expect: |
  warning NodeMaintenance/ops/a InvalidSpec: spec.waitForPodCompletion.podSelector "!" is not a label selector: unable to parse requirement: found '', expected: identifier. Correct the request
  note NodeMaintenance/ops/a Holders: Node n1 is held by driver
