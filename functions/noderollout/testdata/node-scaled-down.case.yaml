function: node-rollout
reason: A node that an autoscaler has tainted may go down and be removed, even the first.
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
edit: {apiVersion: v1, kind: Node, metadata: {name: n2}, spec: {taints: [{key: ToBeDeletedByClusterAutoscaler, effect: NoSchedule}]}, status: {conditions: [{type: Ready, status: "Unknown"}]}}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Returning)
---
delete: [Node/n2, NodeMaintenance/clusterfn/os-n2-eeeb0ac935]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n1, phase: Queued}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Releasing)
  delete Job/clusterfn/upgrade: it must not run on node n2 any more
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n1 (Queued)
  create NodeMaintenance/clusterfn/os-n1-14489cefb7: ask for node n1
  NodeRollout/clusterfn/os waits for a slot
