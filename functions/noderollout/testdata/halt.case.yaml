function: node-rollout
reason: After a halt no Job starts. A node whose drain had begun is given back.
include: [fleet.yaml]
brief: true
---
# A node is done already, so two may go at once.
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: gpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
    concurrency: 2
  status: {version: v2, wave: 1, rolled: 1}
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Queued), n1 (Queued)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  create NodeMaintenance/clusterfn/os-n1-14489cefb7: ask for node n1
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone a: n2; zone b: n1
  NodeRollout/clusterfn/os waits for a slot
---
edit:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n1-14489cefb7, namespace: clusterfn}
  status:
    conditions:
    - {type: Ready, status: "False", reason: Draining, message: Draining, lastTransitionTime: "2026-01-01T00:00:00Z"}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting), n1 (Draining)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: hold node n2 until its Job is over
  create Job/clusterfn/os-n2-c9bf3f675b: prepare the Job for node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting), n1 (Draining)
  patch Job/clusterfn/os-n2-c9bf3f675b: start Job os-n2-c9bf3f675b on node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Running), n1 (Draining)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n2-c9bf3f675b, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    conditions: [{type: FailureTarget, status: "True"}, {type: Failed, status: "True", reason: BackoffLimitExceeded}]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Halted}], nodes: [{name: n2, phase: Failed, reason: JobFailed}]}
absent: [NodeMaintenance/clusterfn/os-n1-14489cefb7]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Failing), n1 (Releasing)
  patch-status NodeMaintenance/clusterfn/os-n2-eeeb0ac935: Job os-n2-c9bf3f675b has failed on node n2 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/os-n2-c9bf3f675b
  delete NodeMaintenance/clusterfn/os-n1-14489cefb7: release node n1
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: Job os-n2-c9bf3f675b has failed on node n2 (BackoffLimitExceeded)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: end the Job's hold on node n2
  warning NodeRollout/clusterfn/os NodeFailed: Job os-n2-c9bf3f675b has failed on node n2 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/os-n2-c9bf3f675b. To retry: clusterfn maintenance fail n2 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n2 --requestor rollout.os
