function: node-rollout
reason: verify runs before the uncordon, and not during a suspension. A retry runs only that again.
include: [fleet.yaml, running-n3.yaml]
settings: {CLUSTERFN_MIN_READY_SECONDS: "0"}
brief: true
---
apiVersion: clusterfn.dev/v1alpha1
kind: NodeRollout
metadata: {name: os, namespace: clusterfn, finalizers: [clusterfn.dev/node-rollout]}
spec:
  version: v2
  nodeSelector: {matchLabels: {pool: cpu}}
  job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
  verify: {template: {spec: {containers: [{name: main, image: verify}]}}}
status:
  version: v2
  wave: 1
  nodes:
  - {name: n3, version: v2, step: Job, phase: Running, since: "2026-01-01T00:00:00Z", job: upgrade, jobUID: job-uid}
---
deliver: update NodeRollout/clusterfn/os
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec: {suspend: true}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: upgrade, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Suspended}], nodes: [{name: n3, phase: Waiting, step: Verify, job: null}]}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Suspended: It starts no node while spec.suspend is true
---
edit:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec: {suspend: false}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  create Job/clusterfn/os-verify-n3-0703de1a9c: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-verify-n3-0703de1a9c: start Job os-verify-n3-0703de1a9c on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Verifying)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-verify-n3-0703de1a9c, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    conditions: [{type: FailureTarget, status: "True"}, {type: Failed, status: "True", reason: BackoffLimitExceeded}]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Halted}], nodes: [{name: n3, phase: Failed, reason: JobFailed}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Failing)
  patch-status NodeMaintenance/clusterfn/os-n3-48d183adbb: Job os-verify-n3-0703de1a9c has failed on node n3 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/os-verify-n3-0703de1a9c
  patch-status NodeRollout/clusterfn/os: 0/1 Halted: Job os-verify-n3-0703de1a9c has failed on node n3 (BackoffLimitExceeded)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: end the Job's hold on node n3
  warning NodeRollout/clusterfn/os NodeFailed: Job os-verify-n3-0703de1a9c has failed on node n3 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/os-verify-n3-0703de1a9c. To retry: clusterfn maintenance fail n3 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n3 --requestor rollout.os
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n3, phase: Verifying}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  create Job/clusterfn/os-verify-n3-0bbd1d18e0: prepare the Job for node n3
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: hold node n3 until its Job is over
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-verify-n3-0bbd1d18e0: start Job os-verify-n3-0bbd1d18e0 on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Verifying)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-verify-n3-0bbd1d18e0, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
check: {apiVersion: v1, kind: Node, metadata: {name: n3, labels: {clusterfn.dev/rollout.os: v2}}}
absent: [NodeMaintenance/clusterfn/os-n3-48d183adbb]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Verifying)
  patch-status Node/n3: mark node n3 as at version v2
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Releasing)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: end the Job's hold on node n3
  delete NodeMaintenance/clusterfn/os-n3-48d183adbb: release node n3
  patch-status NodeRollout/clusterfn/os: 1/1 Complete: Every node is at version v2
