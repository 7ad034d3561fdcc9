function: node-rollout
reason: >-
  Below maxFailures the rollout goes on. At it, a queued request is withdrawn. A new version retries, within the concurrency.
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
    maxFailures: 2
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
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n2, phase: Failed}, {name: n1, phase: Queued}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Failing), n1 (Queued)
  patch-status NodeMaintenance/clusterfn/os-n2-eeeb0ac935: Job os-n2-c9bf3f675b has failed on node n2 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/os-n2-c9bf3f675b
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Failed), n1 (Queued)
  create NodeMaintenance/clusterfn/os-n1-14489cefb7: ask for node n1
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: end the Job's hold on node n2
  warning NodeRollout/clusterfn/os NodeFailed: Job os-n2-c9bf3f675b has failed on node n2 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/os-n2-c9bf3f675b. To retry: clusterfn maintenance fail n2 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n2 --requestor rollout.os
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec: {maxFailures: 1}
absent: [NodeMaintenance/clusterfn/os-n1-14489cefb7]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: Job os-n2-c9bf3f675b has failed on node n2 (BackoffLimitExceeded)
  delete NodeMaintenance/clusterfn/os-n1-14489cefb7: release node n1
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: Job os-n2-c9bf3f675b has failed on node n2 (BackoffLimitExceeded)
---
edit:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec: {maxFailures: 2}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Failed), n1 (Queued)
  create NodeMaintenance/clusterfn/os-n1-14489cefb7: ask for node n1
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n1-14489cefb7, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Failed), n1 (Starting)
  patch NodeMaintenance/clusterfn/os-n1-14489cefb7: hold node n1 until its Job is over
  create Job/clusterfn/os-n1-f04d4f69ab: prepare the Job for node n1
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Failed), n1 (Starting)
  patch Job/clusterfn/os-n1-f04d4f69ab: start Job os-n1-f04d4f69ab on node n1
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Failed), n1 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec: {version: v3}
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n2, phase: Starting}, {name: n1, phase: Running}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Failed), n1 (Running)
  patch-status NodeMaintenance/clusterfn/os-n2-eeeb0ac935: try node n2 again, with the new version
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting), n1 (Running)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: hold node n2 until its Job is over
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n1-f04d4f69ab, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
check:
- {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {clusterfn.dev/rollout.os: v2}}}
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n2, phase: Running}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting), n1 (Checking)
  patch-status Node/n1: mark node n1 as at version v2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting), n1 (Releasing)
  patch NodeMaintenance/clusterfn/os-n1-14489cefb7: end the Job's hold on node n1
  delete NodeMaintenance/clusterfn/os-n1-14489cefb7: release node n1
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting)
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting)
  create Job/clusterfn/os-n2-9b18b9e5dd: prepare the Job for node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting)
  patch Job/clusterfn/os-n2-9b18b9e5dd: start Job os-n2-9b18b9e5dd on node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Running)
