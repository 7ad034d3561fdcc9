function: node-rollout
reason: >-
  A Node that is made again under its name is Ready and has a new boot ID, but is not done. A retry runs the Job on
  it.
include: [fleet.yaml]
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
  nodes:
  - {name: n3, version: v2, since: "2026-01-01T00:00:00Z", uid: the-earlier-node, step: Check, phase: Checking, changedBy: earlier}
---
deliver: ping
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Halted}], nodes: [{name: n3, phase: Failed, reason: NodeReplaced}]}
- {apiVersion: v1, kind: Node, metadata: {name: n3, labels: {clusterfn.dev/rollout.os: null}}}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Checking)
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Failing)
  create NodeMaintenance/clusterfn/os-n3-48d183adbb: ask for node n3
  patch-status NodeMaintenance/clusterfn/os-n3-48d183adbb: Node n3 was made again after Job earlier had started, so it is not the one that the Job ran on
  patch-status NodeRollout/clusterfn/os: 0/1 Halted: Node n3 was made again after Job earlier had started, so it is not the one that the Job ran on
  warning NodeRollout/clusterfn/os NodeFailed: Node n3 was made again after Job earlier had started, so it is not the one that the Job ran on. To retry: clusterfn maintenance fail n3 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n3 --requestor rollout.os
  swept 2, 1 changed, 1 held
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
  status: {conditions: [{reason: Rolling}], nodes: [{name: n3, phase: Running}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Draining)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: follow the rollout's drainSpec and window
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: close the request to joiners
  create Job/clusterfn/os-n3-4e97be4e85: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-n3-4e97be4e85: start Job os-n3-4e97be4e85 on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
  NodeRollout/clusterfn/os waits for its nodes
