function: node-rollout
reason: >-
  A deleted rollout goes, but its failed node stays cordoned with its Job, and halts the rollout if that is applied
  again. Only a person releases it.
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
delete: NodeRollout/clusterfn/os
check:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn}
  status: {conditions: [{type: Ready}, {type: RequestorFailed, reason: JobFailed}]}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: upgrade, namespace: clusterfn}
absent: [NodeRollout/clusterfn/os]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Deleting: It deletes its Jobs
  patch NodeRollout/clusterfn/os: let the rollout go
  warning NodeMaintenance/clusterfn/os-n2-eeeb0ac935 OrphanRequest: The rollout os no longer follows its work on node n2, which stays cordoned. Job upgrade has failed on node n2 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/upgrade. Check the node, and then run clusterfn maintenance release n2 --requestor rollout.os
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: gpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Halted}], nodes: null}
absent: [NodeMaintenance/clusterfn/os-n1-14489cefb7]
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: The rollout os no longer follows its work on node n2, which stays cordoned
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone a: n2; zone b: n1
---
delete: NodeRollout/clusterfn/os
expect: |
  patch NodeRollout/clusterfn/os: let the rollout go
---
delete: NodeMaintenance/clusterfn/os-n2-eeeb0ac935
absent: [Job/clusterfn/upgrade]
expect: |
  delete Job/clusterfn/upgrade: its rollout is deleted
