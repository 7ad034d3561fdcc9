function: node-rollout
reason: A failure that a person sets halts the rollout too. Once it is cleared, the same Job counts.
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
    nodeSelector: {matchLabels: {pool: cpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Queued)
  create NodeMaintenance/clusterfn/os-n3-48d183adbb: ask for node n3
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. no zone: n3
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: hold node n3 until its Job is over
  create Job/clusterfn/os-n3-4cdf3933c8: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-n3-4cdf3933c8: start Job os-n3-4cdf3933c8 on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status:
    conditions:
    - {type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}
    - {type: RequestorFailed, status: "True", reason: FailedMaintenance, message: smoke, lastTransitionTime: "2026-01-01T00:00:00Z"}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Halted: The request for node n3 was marked as failed: smoke
  warning NodeRollout/clusterfn/os NodeFailed: The request for node n3 was marked as failed: smoke. To retry: clusterfn maintenance fail n3 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n3 --requestor rollout.os
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n3-4cdf3933c8, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Halted}], nodes: [{name: n3, phase: Failed}]}
expect: |
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: end the Job's hold on node n3
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
check:
- {apiVersion: v1, kind: Node, metadata: {name: n3, labels: {clusterfn.dev/rollout.os: v2}}}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Checking)
  patch-status Node/n3: mark node n3 as at version v2
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Releasing)
  delete NodeMaintenance/clusterfn/os-n3-48d183adbb: release node n3
  patch-status NodeRollout/clusterfn/os: 1/1 Complete: Every node is at version v2
