function: node-rollout
reason: >-
  An autoscaler removes a node in mid-Job, and the rollout goes on. A second in a row halts it, or a Job that destroys
  nodes would take them all.
include: [fleet.yaml, running-n2.yaml]
brief: true
---
{apiVersion: v1, kind: Node, metadata: {name: n4, labels: {pool: gpu}}, status: {conditions: [{type: Ready, status: "True"}]}}
---
apiVersion: clusterfn.dev/v1alpha1
kind: NodeRollout
metadata: {name: os, namespace: clusterfn, finalizers: [clusterfn.dev/node-rollout]}
spec:
  version: v2
  nodeSelector: {matchLabels: {pool: gpu}}
  job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
status:
  version: v2
  wave: 1
  nodes:
  - {name: n2, zone: a, version: v2, step: Job, phase: Running, since: "2026-01-01T00:00:00Z", job: upgrade, jobUID: job-uid}
---
deliver: update NodeRollout/clusterfn/os
expect: |
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n2 (Running)
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone b: n1; no zone: n4
  NodeRollout/clusterfn/os waits for its nodes
---
delete: [Node/n2, NodeMaintenance/clusterfn/os-n2-eeeb0ac935]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], progress: 0/2, nodes: [{name: n1, phase: Queued}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n2 (Releasing)
  delete Job/clusterfn/upgrade: it must not run on node n2 any more
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n1 (Queued)
  create NodeMaintenance/clusterfn/os-n1-14489cefb7: ask for node n1
  warning NodeRollout/clusterfn/os NodeRemoved: Node n2 was removed after Job upgrade had started. The rollout goes on, and halts if the next node is lost too
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n1-14489cefb7, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n1 (Starting)
  patch NodeMaintenance/clusterfn/os-n1-14489cefb7: hold node n1 until its Job is over
  create Job/clusterfn/os-n1-493b56e185: prepare the Job for node n1
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n1 (Starting)
  patch Job/clusterfn/os-n1-493b56e185: start Job os-n1-493b56e185 on node n1
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n1 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
delete: [Node/n1, NodeMaintenance/clusterfn/os-n1-14489cefb7]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Halted}], nodes: [{name: n1, phase: Failed, reason: NodeGone}]}
absent: [NodeMaintenance/clusterfn/os-n4-fa99b6985b]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n1 (Failing)
  create NodeMaintenance/clusterfn/os-n1-14489cefb7: ask for node n1
  patch-status NodeMaintenance/clusterfn/os-n1-14489cefb7: Node n1 was removed after Job os-n1-493b56e185 had started, and so was node n2 before it
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: Node n1 was removed after Job os-n1-493b56e185 had started, and so was node n2 before it
  warning NodeRollout/clusterfn/os NodeFailed: Node n1 was removed after Job os-n1-493b56e185 had started, and so was node n2 before it. To retry: clusterfn maintenance fail n1 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n1 --requestor rollout.os
---
delete: NodeMaintenance/clusterfn/os-n1-14489cefb7
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n4, phase: Queued}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n1 (Releasing)
  delete Job/clusterfn/os-n1-493b56e185: it must not run on node n1 any more
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n4 (Queued)
  create NodeMaintenance/clusterfn/os-n4-fa99b6985b: ask for node n4
  NodeRollout/clusterfn/os waits for a slot
