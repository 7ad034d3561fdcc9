function: node-rollout
reason: >-
  A Job whose pod does not start fails the node, and is deleted before the next. One that runs may take any time.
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
  create Job/clusterfn/os-n3-4cdf3933c8: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-n3-4cdf3933c8: start Job os-n3-4cdf3933c8 on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
put:
  apiVersion: v1
  kind: Pod
  metadata: {name: upgrade, namespace: clusterfn, labels: {batch.kubernetes.io/job-name: os-n3-4cdf3933c8}}
  spec: {nodeName: n3, containers: [{name: main, image: upgrade}]}
  status: {phase: Pending}
---
advance: 15m
check:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready}, {type: RequestorFailed, status: "True", reason: JobNotStarted}]}
expect: |
  patch-status NodeMaintenance/clusterfn/os-n3-48d183adbb: Job os-n3-4cdf3933c8 has started no pod on node n3 within 15m0s. See kubectl -n clusterfn describe job,pod -l batch.kubernetes.io/job-name=os-n3-4cdf3933c8
  patch-status NodeRollout/clusterfn/os: 0/1 Halted: Job os-n3-4cdf3933c8 has started no pod on node n3 within 15m0s
  warning NodeRollout/clusterfn/os NodeFailed: Job os-n3-4cdf3933c8 has started no pod on node n3 within 15m0s. See kubectl -n clusterfn describe job,pod -l batch.kubernetes.io/job-name=os-n3-4cdf3933c8. To retry: clusterfn maintenance fail n3 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n3 --requestor rollout.os
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
absent: [Job/clusterfn/os-n3-4cdf3933c8]
expect: |
  delete Job/clusterfn/os-n3-4cdf3933c8: it must not run on node n3 any more
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  create Job/clusterfn/os-n3-4e97be4e85: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-n3-4e97be4e85: start Job os-n3-4e97be4e85 on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
put:
  apiVersion: v1
  kind: Pod
  metadata: {name: upgrade, namespace: clusterfn, labels: {batch.kubernetes.io/job-name: os-n3-4e97be4e85}}
  spec: {nodeName: n3, containers: [{name: main, image: upgrade}]}
  status: {phase: Running}
---
advance: 3h
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n3, phase: Running}]}
