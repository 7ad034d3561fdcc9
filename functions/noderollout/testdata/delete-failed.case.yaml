function: node-rollout
reason: A deleted rollout also releases a node that has failed, or that fails meanwhile.
include: [fleet.yaml]
brief: true
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: gpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
    concurrency: 2
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Queued), n1 (Queued)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  create NodeMaintenance/clusterfn/os-n1-14489cefb7: ask for node n1
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone a: n2; zone b: n1
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting), n1 (Queued)
  create Job/clusterfn/os-n2-c9bf3f675b: prepare the Job for node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting), n1 (Queued)
  patch Job/clusterfn/os-n2-c9bf3f675b: start Job os-n2-c9bf3f675b on node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Running), n1 (Queued)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n1-14489cefb7, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Running), n1 (Starting)
  create Job/clusterfn/os-n1-493b56e185: prepare the Job for node n1
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Running), n1 (Starting)
  patch Job/clusterfn/os-n1-493b56e185: start Job os-n1-493b56e185 on node n1
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Running), n1 (Running)
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n2-c9bf3f675b, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    conditions: [{type: FailureTarget, status: "True"}, {type: Failed, status: "True", reason: BackoffLimitExceeded}]
expect: |
  patch-status NodeMaintenance/clusterfn/os-n2-eeeb0ac935: Job os-n2-c9bf3f675b has failed on node n2 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/os-n2-c9bf3f675b
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: Job os-n2-c9bf3f675b has failed on node n2 (BackoffLimitExceeded)
  warning NodeRollout/clusterfn/os NodeFailed: Job os-n2-c9bf3f675b has failed on node n2 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/os-n2-c9bf3f675b. To retry: clusterfn maintenance fail n2 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n2 --requestor rollout.os
---
delete: NodeRollout/clusterfn/os
absent: [NodeMaintenance/clusterfn/os-n2-eeeb0ac935]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Deleting: It lets its Jobs end, and releases its nodes: n2 (Releasing), n1 (Running)
  delete NodeMaintenance/clusterfn/os-n2-eeeb0ac935: release node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Deleting: It lets its Jobs end, and releases its nodes: n1 (Running)
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n1-493b56e185, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    conditions: [{type: FailureTarget, status: "True"}, {type: Failed, status: "True", reason: BackoffLimitExceeded}]
check:
- {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {clusterfn.dev/rollout.os: null}}}
absent: [NodeMaintenance/clusterfn/os-n1-14489cefb7, NodeRollout/clusterfn/os]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Deleting: It lets its Jobs end, and releases its nodes: n1 (Releasing)
  delete NodeMaintenance/clusterfn/os-n1-14489cefb7: release node n1
  patch-status NodeRollout/clusterfn/os: 0/2 Deleting: It deletes its Jobs
  delete Job/clusterfn/os-n1-493b56e185: its rollout is deleted
  delete Job/clusterfn/os-n2-c9bf3f675b: its rollout is deleted
  patch NodeRollout/clusterfn/os: let the rollout go
  warning NodeRollout/clusterfn/os JobFailed: Job os-n1-493b56e185 has failed on node n1 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/os-n1-493b56e185. The rollout is deleted, so the node is released all the same
