function: node-rollout
reason: >-
  A failed prepare halts the rollout, and leaves the node in service. Deleting the Job retries, and a label skips.
include: [fleet.yaml]
brief: true
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: gpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
    prepare: {template: {spec: {containers: [{name: main, image: check}]}}}
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Queued)
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting)
  create Job/clusterfn/os-prepare-n2-0f2f8e18bd: prepare the Job for node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting)
  patch Job/clusterfn/os-prepare-n2-0f2f8e18bd: start Job os-prepare-n2-0f2f8e18bd on node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Preparing)
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone a: n2; zone b: n1
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-prepare-n2-0f2f8e18bd, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    conditions: [{type: FailureTarget, status: "True"}, {type: Failed, status: "True", reason: BackoffLimitExceeded}]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Halted}], nodes: [{name: n2, phase: Failed, reason: JobFailed}]}
absent: [NodeMaintenance/clusterfn/os-n2-eeeb0ac935]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: Job os-prepare-n2-0f2f8e18bd has failed on node n2 (BackoffLimitExceeded)
  warning NodeRollout/clusterfn/os NodeFailed: Job os-prepare-n2-0f2f8e18bd has failed on node n2 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/os-prepare-n2-0f2f8e18bd. The node is still in service. To retry: edit the rollout, or run kubectl -n clusterfn delete job os-prepare-n2-0f2f8e18bd. To skip the node: kubectl label --overwrite node n2 clusterfn.dev/rollout.os=skipped.v2
---
delete: Job/clusterfn/os-prepare-n2-0f2f8e18bd
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n2, phase: Preparing, retries: 1}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting)
  create Job/clusterfn/os-prepare-n2-a35fa6d8e8: prepare the Job for node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting)
  patch Job/clusterfn/os-prepare-n2-a35fa6d8e8: start Job os-prepare-n2-a35fa6d8e8 on node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Preparing)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-prepare-n2-a35fa6d8e8, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    conditions: [{type: FailureTarget, status: "True"}, {type: Failed, status: "True", reason: BackoffLimitExceeded}]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: Job os-prepare-n2-a35fa6d8e8 has failed on node n2 (BackoffLimitExceeded)
  warning NodeRollout/clusterfn/os NodeFailed: Job os-prepare-n2-a35fa6d8e8 has failed on node n2 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/os-prepare-n2-a35fa6d8e8. The node is still in service. To retry: edit the rollout, or run kubectl -n clusterfn delete job os-prepare-n2-a35fa6d8e8. To skip the node: kubectl label --overwrite node n2 clusterfn.dev/rollout.os=skipped.v2
---
edit: {apiVersion: v1, kind: Node, metadata: {name: n2, labels: {clusterfn.dev/rollout.os: skipped.v2}}}
---
deliver: ping
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], progress: 1/2, nodes: [{name: n1, phase: Preparing}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Queued)
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Starting)
  create Job/clusterfn/os-prepare-n1-559967e5fb: prepare the Job for node n1
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Starting)
  patch Job/clusterfn/os-prepare-n1-559967e5fb: start Job os-prepare-n1-559967e5fb on node n1
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Preparing)
  NodeRollout/clusterfn/os waits for its nodes
  swept 3, 1 changed, 1 waiting
