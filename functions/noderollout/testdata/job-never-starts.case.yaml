function: node-rollout
reason: >-
  A Job that cannot pull its image blocks the rollout, and then fails its node, although an init container has
  finished. It is suspended, so that it cannot start unwatched. A Job that runs for long is named, and left to its
  deadline.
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
put:
  apiVersion: v1
  kind: Pod
  metadata: {name: job-n3, namespace: clusterfn, labels: {clusterfn.dev/rollout: os, batch.kubernetes.io/job-name: upgrade}}
  spec: {nodeName: n3, containers: [{name: main, image: upgrade}]}
  status:
    phase: Pending
    initContainerStatuses: [{name: init, image: upgrade, imageID: "", ready: false, restartCount: 0, state: {terminated: {exitCode: 0}}}]
    containerStatuses: [{name: main, image: upgrade, imageID: "", ready: false, restartCount: 0, state: {waiting: {reason: ImagePullBackOff}}}]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Blocked}, {type: Blocked, reason: JobNotStarted}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Blocked: n3: Job upgrade cannot start: the image upgrade cannot be pulled
  warning NodeRollout/clusterfn/os Blocked: n3: Job upgrade cannot start: the image upgrade cannot be pulled. See kubectl -n clusterfn describe job,pod -l batch.kubernetes.io/job-name=upgrade
---
advance: 15m
check:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready}, {type: RequestorFailed, reason: JobNotStarted}]}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: upgrade, namespace: clusterfn}
  spec: {suspend: true}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Failing)
  patch Job/clusterfn/upgrade: suspend Job upgrade, which has not started
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Failing)
  patch-status NodeMaintenance/clusterfn/os-n3-48d183adbb: Job upgrade has not started on node n3 within 15m0s: the image upgrade cannot be pulled. See kubectl -n clusterfn describe job,pod -l batch.kubernetes.io/job-name=upgrade
  patch-status NodeRollout/clusterfn/os: 0/1 Halted: Job upgrade has not started on node n3 within 15m0s: the image upgrade cannot be pulled
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: end the Job's hold on node n3
  warning NodeRollout/clusterfn/os NodeFailed: Job upgrade has not started on node n3 within 15m0s: the image upgrade cannot be pulled. See kubectl -n clusterfn describe job,pod -l batch.kubernetes.io/job-name=upgrade. To retry: clusterfn maintenance fail n3 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n3 --requestor rollout.os
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
absent: [Job/clusterfn/upgrade]
expect: |
  delete Job/clusterfn/upgrade: it must not run on node n3 any more
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: hold node n3 until its Job is over
  create Job/clusterfn/os-n3-4bb53d72f1: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-n3-4bb53d72f1: start Job os-n3-4bb53d72f1 on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
put:
  apiVersion: v1
  kind: Pod
  metadata: {name: second, namespace: clusterfn, labels: {clusterfn.dev/rollout: os, batch.kubernetes.io/job-name: os-n3-4bb53d72f1}}
  spec: {nodeName: n3, containers: [{name: main, image: upgrade}]}
  status:
    phase: Running
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
---
advance: 15m
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Blocked}, {type: Blocked, reason: JobSlow}], nodes: [{name: n3, phase: Running}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Blocked: n3: Job os-n3-4bb53d72f1 has run for over 15m0s
  warning NodeRollout/clusterfn/os Blocked: n3: Job os-n3-4bb53d72f1 has run for over 15m0s. See kubectl -n clusterfn logs job/os-n3-4bb53d72f1. If that is usual, raise nodeTimeoutSeconds
