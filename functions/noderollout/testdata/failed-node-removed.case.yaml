function: node-rollout
reason: The removal of a failed node takes its request too. That does not lift the halt.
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
status:
  version: v2
  wave: 1
  nodes:
  - {name: n2, zone: a, version: v2, step: Job, phase: Running, since: "2026-01-01T00:00:00Z", job: upgrade, jobUID: job-uid}
---
deliver: update NodeRollout/clusterfn/os
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Running)
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone b: n1
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: upgrade, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    conditions: [{type: FailureTarget, status: "True"}, {type: Failed, status: "True", reason: BackoffLimitExceeded}]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Failing)
  patch-status NodeMaintenance/clusterfn/os-n2-eeeb0ac935: Job upgrade has failed on node n2 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/upgrade
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: Job upgrade has failed on node n2 (BackoffLimitExceeded)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: end the Job's hold on node n2
  warning NodeRollout/clusterfn/os NodeFailed: Job upgrade has failed on node n2 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/upgrade. To retry: clusterfn maintenance fail n2 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n2 --requestor rollout.os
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
  patch-status NodeMaintenance/clusterfn/os-n2-eeeb0ac935: Job upgrade has failed on node n2 (BackoffLimitExceeded). The node has since been removed
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: Job upgrade has failed on node n2 (BackoffLimitExceeded)
  warning NodeRollout/clusterfn/os NodeFailed: Job upgrade has failed on node n2 (BackoffLimitExceeded). The node has since been removed. To retry: clusterfn maintenance fail n2 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n2 --requestor rollout.os
