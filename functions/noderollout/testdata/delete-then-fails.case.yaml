function: node-rollout
reason: A node that fails after its rollout was deleted is not given back.
include: [fleet.yaml, running-n3.yaml]
brief: true
---
apiVersion: clusterfn.dev/v1alpha1
kind: NodeRollout
metadata: {name: os, namespace: clusterfn, finalizers: [clusterfn.dev/node-rollout]}
spec:
  version: v2
  nodeSelector: {matchLabels: {pool: cpu}}
  job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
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
delete: NodeRollout/clusterfn/os
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Deleting: It lets its Jobs end, and releases the nodes that have not failed: n3 (Running)
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: upgrade, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    conditions: [{type: FailureTarget, status: "True"}, {type: Failed, status: "True", reason: BackoffLimitExceeded}]
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready}, {type: RequestorFailed, reason: JobFailed}]}
absent: [NodeRollout/clusterfn/os]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Deleting: It lets its Jobs end, and releases the nodes that have not failed: n3 (Failing)
  patch-status NodeMaintenance/clusterfn/os-n3-48d183adbb: Job upgrade has failed on node n3 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/upgrade
  patch-status NodeRollout/clusterfn/os: 0/1 Deleting: It lets its Jobs end, and releases the nodes that have not failed: n3 (Failed)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: end the Job's hold on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Deleting: It deletes its Jobs
  patch NodeRollout/clusterfn/os: let the rollout go
  warning NodeRollout/clusterfn/os NodeFailed: Job upgrade has failed on node n3 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/upgrade. To retry: clusterfn maintenance fail n3 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n3 --requestor rollout.os
  warning NodeMaintenance/clusterfn/os-n3-48d183adbb OrphanRequest: The rollout os no longer follows its work on node n3, which stays cordoned. Job upgrade has failed on node n3 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/upgrade. Check the node, and then run clusterfn maintenance release n3 --requestor rollout.os
