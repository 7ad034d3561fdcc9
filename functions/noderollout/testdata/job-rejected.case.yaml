function: node-rollout
reason: A pod that the kubelet rejects has failed, whatever reboots later.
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
    phase: Failed
    reason: OutOfcpu
    message: Node didn't have enough resource
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: upgrade, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    conditions: [{type: FailureTarget, status: "True"}, {type: Failed, status: "True", reason: BackoffLimitExceeded}]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Failing)
  patch-status NodeMaintenance/clusterfn/os-n3-48d183adbb: The kubelet of node n3 has rejected the pod of Job upgrade (OutOfcpu: Node didn't have enough resource)
  patch-status NodeRollout/clusterfn/os: 0/1 Halted: The kubelet of node n3 has rejected the pod of Job upgrade (OutOfcpu: Node didn't have enough resource)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: end the Job's hold on node n3
  warning NodeRollout/clusterfn/os NodeFailed: The kubelet of node n3 has rejected the pod of Job upgrade (OutOfcpu: Node didn't have enough resource). To retry: clusterfn maintenance fail n3 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n3 --requestor rollout.os
---
edit: {apiVersion: v1, kind: Node, metadata: {name: n3}, status: {conditions: [{type: Ready, status: "True"}], nodeInfo: {bootID: second}}}
---
deliver: ping
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Halted}], nodes: [{name: n3, phase: Failed, reason: JobNotStarted}]}
- {apiVersion: v1, kind: Node, metadata: {name: n3, labels: {clusterfn.dev/rollout.os: null}}}
expect: |
  swept 3, 1 held
