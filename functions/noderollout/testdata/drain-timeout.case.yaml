function: node-rollout
reason: A stuck drain blocks the rollout. After drainTimeoutSeconds its node is given back, and tried again last.
include: [fleet.yaml]
settings: {CLUSTERFN_MIN_READY_SECONDS: "0"}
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
    drainTimeoutSeconds: 600
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Queued)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone a: n2; zone b: n1
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn}
  status:
    conditions:
    - {type: Ready, status: "False", reason: Draining, message: Draining, lastTransitionTime: "2026-01-01T00:00:00Z"}
    - {type: Blocked, status: "True", reason: EvictionRefused, message: The disruption budget db allows no eviction, lastTransitionTime: "2026-01-01T00:00:00Z"}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Draining)
  NodeRollout/clusterfn/os waits for its nodes
---
advance: 30s
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Blocked}, {type: Blocked, reason: EvictionRefused}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Blocked: n2: The disruption budget db allows no eviction
  warning NodeRollout/clusterfn/os Blocked: n2: The disruption budget db allows no eviction
---
advance: 570s
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n1, phase: Queued}]}
absent: [NodeMaintenance/clusterfn/os-n2-eeeb0ac935]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Releasing)
  delete NodeMaintenance/clusterfn/os-n2-eeeb0ac935: release node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n1 (Queued)
  create NodeMaintenance/clusterfn/os-n1-14489cefb7: ask for node n1
  warning NodeRollout/clusterfn/os DrainPostponed: Node n2 was not drained within 10m0s, so it is given back and tried again last: The disruption budget db allows no eviction
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n1-14489cefb7, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n1 (Starting)
  patch NodeMaintenance/clusterfn/os-n1-14489cefb7: hold node n1 until its Job is over
  create Job/clusterfn/os-n1-493b56e185: prepare the Job for node n1
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n1 (Starting)
  patch Job/clusterfn/os-n1-493b56e185: start Job os-n1-493b56e185 on node n1
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n1 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n1-493b56e185, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Blocked}, {type: Blocked, reason: DrainTimedOut}], nodes: null}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n1 (Checking)
  patch-status Node/n1: mark node n1 as at version v2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n1 (Releasing)
  patch NodeMaintenance/clusterfn/os-n1-14489cefb7: end the Job's hold on node n1
  delete NodeMaintenance/clusterfn/os-n1-14489cefb7: release node n1
  patch-status NodeRollout/clusterfn/os: 1/2 Blocked: The drain of node n2 has timed out, and is tried again at 2026-01-01T00:20:00Z: The disruption budget db allows no eviction
  warning NodeRollout/clusterfn/os Blocked: The drain of node n2 has timed out, and is tried again at 2026-01-01T00:20:00Z: The disruption budget db allows no eviction
  NodeRollout/clusterfn/os waits for what blocks it to pass
---
advance: 10m
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n2, phase: Queued}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n2 (Queued)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  NodeRollout/clusterfn/os waits for a slot
