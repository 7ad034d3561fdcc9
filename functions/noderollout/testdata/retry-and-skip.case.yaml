function: node-rollout
reason: >-
  A failed Job halts the rollout and keeps the node. Clearing the failure runs a new Job, and a release skips the node.
include: [fleet.yaml]
brief: true
settings:
  CLUSTERFN_MIN_READY_SECONDS: "0"
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: gpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Queued)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone a: n2; zone b: n1
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: hold node n2 until its Job is over
  create Job/clusterfn/os-n2-c9bf3f675b: prepare the Job for node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting)
  patch Job/clusterfn/os-n2-c9bf3f675b: start Job os-n2-c9bf3f675b on node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Running)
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
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn}
  status: {conditions: [{type: Ready}, {type: RequestorFailed, status: "True", reason: JobFailed}]}
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Halted}], nodes: [{name: n2, phase: Failed}]}
absent: [NodeMaintenance/clusterfn/os-n1-14489cefb7]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Failing)
  patch-status NodeMaintenance/clusterfn/os-n2-eeeb0ac935: Job os-n2-c9bf3f675b has failed on node n2 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/os-n2-c9bf3f675b
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: Job os-n2-c9bf3f675b has failed on node n2 (BackoffLimitExceeded)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: end the Job's hold on node n2
  warning NodeRollout/clusterfn/os NodeFailed: Job os-n2-c9bf3f675b has failed on node n2 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/os-n2-c9bf3f675b. To retry: clusterfn maintenance fail n2 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n2 --requestor rollout.os
---
# The failure is cleared.
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n2, phase: Running}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: hold node n2 until its Job is over
  create Job/clusterfn/os-n2-c55efc9add: prepare the Job for node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting)
  patch Job/clusterfn/os-n2-c55efc9add: start Job os-n2-c55efc9add on node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n2-c55efc9add, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    conditions: [{type: FailureTarget, status: "True"}, {type: Failed, status: "True", reason: BackoffLimitExceeded}]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Failing)
  patch-status NodeMaintenance/clusterfn/os-n2-eeeb0ac935: Job os-n2-c55efc9add has failed on node n2 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/os-n2-c55efc9add
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: Job os-n2-c55efc9add has failed on node n2 (BackoffLimitExceeded)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: end the Job's hold on node n2
  warning NodeRollout/clusterfn/os NodeFailed: Job os-n2-c55efc9add has failed on node n2 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/os-n2-c55efc9add. To retry: clusterfn maintenance fail n2 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n2 --requestor rollout.os
---
delete: NodeMaintenance/clusterfn/os-n2-eeeb0ac935
check:
- {apiVersion: v1, kind: Node, metadata: {name: n2, labels: {clusterfn.dev/rollout.os: skipped.v2}}}
expect: |
  patch-status Node/n2: mark node n2 as skipped
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Queued)
  create NodeMaintenance/clusterfn/os-n1-14489cefb7: ask for node n1
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n1-14489cefb7, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Starting)
  patch NodeMaintenance/clusterfn/os-n1-14489cefb7: hold node n1 until its Job is over
  create Job/clusterfn/os-n1-493b56e185: prepare the Job for node n1
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Starting)
  patch Job/clusterfn/os-n1-493b56e185: start Job os-n1-493b56e185 on node n1
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n1-493b56e185, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Complete}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Checking)
  patch-status Node/n1: mark node n1 as at version v2
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Releasing)
  patch NodeMaintenance/clusterfn/os-n1-14489cefb7: end the Job's hold on node n1
  delete NodeMaintenance/clusterfn/os-n1-14489cefb7: release node n1
  patch-status NodeRollout/clusterfn/os: 2/2 Complete: Every node is at version v2, but for 1 skipped
