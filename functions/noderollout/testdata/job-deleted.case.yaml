function: node-rollout
reason: >-
  A Job that someone deletes is not run again. Nor is the node left uncordoned when its request was deleted too.
include: [fleet.yaml]
brief: true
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
delete: NodeMaintenance/clusterfn/os-n3-48d183adbb
check:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  spec: {drainSpec: null}
expect: |
  create NodeMaintenance/clusterfn/os-n3-48d183adbb: ask for node n3
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
---
delete: Job/clusterfn/os-n3-4cdf3933c8
check:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready}, {type: RequestorFailed, status: "True", reason: JobFailed}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Failing)
  patch-status NodeMaintenance/clusterfn/os-n3-48d183adbb: Job os-n3-4cdf3933c8 was deleted before its end was seen, so what it did on node n3 is not known
  patch-status NodeRollout/clusterfn/os: 0/1 Halted: Job os-n3-4cdf3933c8 was deleted before its end was seen, so what it did on node n3 is not known
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: end the Job's hold on node n3
  warning NodeRollout/clusterfn/os NodeFailed: Job os-n3-4cdf3933c8 was deleted before its end was seen, so what it did on node n3 is not known. To retry: clusterfn maintenance fail n3 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n3 --requestor rollout.os
