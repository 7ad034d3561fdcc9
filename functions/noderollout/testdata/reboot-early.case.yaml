function: node-rollout
reason: The Job reboots its node before the kubelet has reported it as Running. That reboot counts.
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
  reboot: true
status:
  version: v2
  wave: 1
  nodes:
  - {name: n3, version: v2, step: Job, phase: Running, since: "2026-01-01T00:00:00Z", job: upgrade, jobUID: job-uid, bootID: first}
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
---
edit: {apiVersion: v1, kind: Node, metadata: {name: n3}, status: {conditions: [{type: Ready, status: "True"}], nodeInfo: {bootID: second}}}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
---
edit:
- apiVersion: v1
  kind: Pod
  metadata: {name: job-n3, namespace: clusterfn, labels: {clusterfn.dev/rollout: os, batch.kubernetes.io/job-name: upgrade}}
  spec: {nodeName: n3, containers: [{name: main, image: upgrade}]}
  status:
    phase: Failed
    containerStatuses: [{name: main, image: upgrade, imageID: "", ready: false, restartCount: 0, state: {terminated: {exitCode: 255, reason: Unknown}}}]
- apiVersion: batch/v1
  kind: Job
  metadata: {name: upgrade, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    conditions: [{type: FailureTarget, status: "True"}, {type: Failed, status: "True", reason: BackoffLimitExceeded}]
check: {apiVersion: v1, kind: Node, metadata: {name: n3, labels: {clusterfn.dev/rollout.os: v2}}}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Checking)
  patch-status Node/n3: mark node n3 as at version v2
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Releasing)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: end the Job's hold on node n3
  delete NodeMaintenance/clusterfn/os-n3-48d183adbb: release node n3
  patch-status NodeRollout/clusterfn/os: 1/1 Complete: Every node is at version v2
