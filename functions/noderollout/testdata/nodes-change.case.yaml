function: node-rollout
reason: >-
  A node that is not Ready is passed over until it is. One that is deselected or deleted before its Job is let go. A
  selector that matches nothing is no success.
include: [fleet.yaml]
brief: true
---
edit: {apiVersion: v1, kind: Node, metadata: {name: n2}, status: {conditions: [{type: Ready, status: "False"}]}}
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: gpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n1, phase: Queued}]}
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n1 (Queued)
  create NodeMaintenance/clusterfn/os-n1-14489cefb7: ask for node n1
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone a: n2 (once it is Ready); zone b: n1
  NodeRollout/clusterfn/os waits for a slot
---
edit: {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {pool: other}}}
---
deliver: ping
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: WaitingForNodes}], progress: 0/1}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n1 (Releasing)
  delete NodeMaintenance/clusterfn/os-n1-14489cefb7: release node n1
  patch-status NodeRollout/clusterfn/os: 0/1 WaitingForNodes: The nodes that are left cannot be started: n2 is not Ready
  NodeRollout/clusterfn/os waits for nodes that can be started
  swept 1, 1 changed, 1 waiting
---
advance: 10m
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Blocked}, {type: Blocked, reason: NodesNotReady}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Blocked: The nodes that are left cannot be started: n2 is not Ready
  warning NodeRollout/clusterfn/os Blocked: The nodes that are left cannot be started: n2 is not Ready. To skip one: kubectl label --overwrite node NODE clusterfn.dev/rollout.os=skipped.v2
  NodeRollout/clusterfn/os waits for what blocks it to pass
---
edit: {apiVersion: v1, kind: Node, metadata: {name: n2}, status: {conditions: [{type: Ready, status: "True"}]}}
---
deliver: ping
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n2, phase: Queued}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n2 (Queued)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  NodeRollout/clusterfn/os waits for a slot
  swept 2, 1 changed, 1 waiting
---
# The garbage collector takes the request.
delete: [Node/n2, NodeMaintenance/clusterfn/os-n2-eeeb0ac935]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Blocked}, {type: Blocked, reason: NoNodes}], progress: 0/0}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/0 Blocked: No node matches the nodeSelector "pool=gpu"
  warning NodeRollout/clusterfn/os Blocked: No node matches the nodeSelector "pool=gpu". Compare it with kubectl get nodes --show-labels
  NodeRollout/clusterfn/os waits for what blocks it to pass
