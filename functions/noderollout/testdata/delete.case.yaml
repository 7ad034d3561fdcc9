function: node-rollout
reason: >-
  A deleted rollout releases a draining node at once, and the other once it is healthy. Then it goes, with its Jobs.
include: [fleet.yaml]
settings: {CLUSTERFN_MIN_READY_SECONDS: "0"}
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
delete: NodeRollout/clusterfn/os
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Deleting}], nodes: [{name: n2, phase: Running}]}
absent: [NodeMaintenance/clusterfn/os-n1-14489cefb7]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Deleting: It lets its Jobs end, and releases the nodes that have not failed: n2 (Running), n1 (Releasing)
  delete NodeMaintenance/clusterfn/os-n1-14489cefb7: release node n1
  patch-status NodeRollout/clusterfn/os: 0/2 Deleting: It lets its Jobs end, and releases the nodes that have not failed: n2 (Running)
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n2-c9bf3f675b, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
check: {apiVersion: v1, kind: Node, metadata: {name: n2, labels: {clusterfn.dev/rollout.os: v2}}}
absent: [NodeMaintenance/clusterfn/os-n2-eeeb0ac935, NodeRollout/clusterfn/os, Job/clusterfn/os-n2-c9bf3f675b]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Deleting: It lets its Jobs end, and releases the nodes that have not failed: n2 (Checking)
  patch-status Node/n2: mark node n2 as at version v2
  patch-status NodeRollout/clusterfn/os: 0/2 Deleting: It lets its Jobs end, and releases the nodes that have not failed: n2 (Releasing)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: end the Job's hold on node n2
  delete NodeMaintenance/clusterfn/os-n2-eeeb0ac935: release node n2
  patch-status NodeRollout/clusterfn/os: 1/2 Deleting: It deletes its Jobs
  delete Job/clusterfn/os-n2-c9bf3f675b: its rollout is deleted
  patch NodeRollout/clusterfn/os: let the rollout go
