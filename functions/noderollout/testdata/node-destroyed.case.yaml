function: node-rollout
reason: The first node of a version goes down under its Job, and is then removed. That is a failure.
include: [fleet.yaml, running-n2.yaml]
brief: true
---
apiVersion: clusterfn.dev/v1alpha1
kind: NodeRollout
metadata: {name: os, namespace: clusterfn, finalizers: [clusterfn.dev/node-rollout]}
spec:
  version: v2
  nodeSelector: {matchLabels: {pool: gpu}}
  job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
  reboot: true
status:
  version: v2
  wave: 1
  nodes:
  - {name: n2, zone: a, version: v2, step: Job, phase: Running, since: "2026-01-01T00:00:00Z", job: upgrade, jobUID: job-uid, bootID: first}
---
deliver: update NodeRollout/clusterfn/os
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Running)
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone b: n1
  NodeRollout/clusterfn/os waits for its nodes
---
edit: {apiVersion: v1, kind: Node, metadata: {name: n2}, status: {conditions: [{type: Ready, status: "Unknown"}]}}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Returning)
---
delete: [Node/n2, NodeMaintenance/clusterfn/os-n2-eeeb0ac935]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Halted}], nodes: [{name: n2, phase: Failed, reason: NodeGone}]}
absent: [NodeMaintenance/clusterfn/os-n1-14489cefb7]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Failing)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  patch-status NodeMaintenance/clusterfn/os-n2-eeeb0ac935: Node n2, the first of this version, did not come back after Job upgrade, and was removed
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: Node n2, the first of this version, did not come back after Job upgrade, and was removed
  warning NodeRollout/clusterfn/os NodeFailed: Node n2, the first of this version, did not come back after Job upgrade, and was removed. To retry: clusterfn maintenance fail n2 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n2 --requestor rollout.os
