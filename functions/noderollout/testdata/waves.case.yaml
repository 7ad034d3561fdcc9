function: node-rollout
reason: >-
  Each wave has its size and its concurrency, and soaks before the next. The last soaks before the rollout is
  Complete.
include: [fleet.yaml]
settings: {CLUSTERFN_MIN_READY_SECONDS: "0"}
brief: true
---
{apiVersion: v1, kind: Node, metadata: {name: n4, labels: {pool: gpu}}, status: {conditions: [{type: Ready, status: "True"}]}}
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: gpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
    waves: [{nodes: 1, soak: 10m}, {concurrency: 50%, soak: 1h}]
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n2 (Queued)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone a: n2; zone b: n1; no zone: n4
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n2 (Starting)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: hold node n2 until its Job is over
  create Job/clusterfn/os-n2-c9bf3f675b: prepare the Job for node n2
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n2 (Starting)
  patch Job/clusterfn/os-n2-c9bf3f675b: start Job os-n2-c9bf3f675b on node n2
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n2 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n2-c9bf3f675b, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Soaking}], nodes: null}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n2 (Checking)
  patch-status Node/n2: mark node n2 as at version v2
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n2 (Releasing)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: end the Job's hold on node n2
  delete NodeMaintenance/clusterfn/os-n2-eeeb0ac935: release node n2
  patch-status NodeRollout/clusterfn/os: 1/3 Soaking: Wave 1 soaks until 2026-01-01T00:10:00Z
  NodeRollout/clusterfn/os waits for its wave to soak
---
advance: 10m
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], wave: 2, nodes: [{name: n1}, {name: n4}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 1/3 Rolling: n1 (Queued), n4 (Queued)
  create NodeMaintenance/clusterfn/os-n1-14489cefb7: ask for node n1
  create NodeMaintenance/clusterfn/os-n4-fa99b6985b: ask for node n4
  NodeRollout/clusterfn/os waits for a slot
---
edit:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n1-14489cefb7, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n4-fa99b6985b, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 1/3 Rolling: n1 (Starting), n4 (Starting)
  patch NodeMaintenance/clusterfn/os-n1-14489cefb7: hold node n1 until its Job is over
  patch NodeMaintenance/clusterfn/os-n4-fa99b6985b: hold node n4 until its Job is over
  create Job/clusterfn/os-n1-493b56e185: prepare the Job for node n1
  create Job/clusterfn/os-n4-089a59310c: prepare the Job for node n4
  patch-status NodeRollout/clusterfn/os: 1/3 Rolling: n1 (Starting), n4 (Starting)
  patch Job/clusterfn/os-n1-493b56e185: start Job os-n1-493b56e185 on node n1
  patch Job/clusterfn/os-n4-089a59310c: start Job os-n4-089a59310c on node n4
  patch-status NodeRollout/clusterfn/os: 1/3 Rolling: n1 (Running), n4 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n1-493b56e185, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
- apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n4-089a59310c, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Soaking}], progress: 3/3}
expect: |
  patch-status NodeRollout/clusterfn/os: 1/3 Rolling: n1 (Checking), n4 (Checking)
  patch-status Node/n1: mark node n1 as at version v2
  patch-status Node/n4: mark node n4 as at version v2
  patch-status NodeRollout/clusterfn/os: 1/3 Rolling: n1 (Releasing), n4 (Releasing)
  patch NodeMaintenance/clusterfn/os-n1-14489cefb7: end the Job's hold on node n1
  patch NodeMaintenance/clusterfn/os-n4-fa99b6985b: end the Job's hold on node n4
  delete NodeMaintenance/clusterfn/os-n1-14489cefb7: release node n1
  delete NodeMaintenance/clusterfn/os-n4-fa99b6985b: release node n4
  patch-status NodeRollout/clusterfn/os: 3/3 Soaking: Wave 2 soaks until 2026-01-01T01:10:00Z
  NodeRollout/clusterfn/os waits for its wave to soak
---
advance: 1h
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Complete}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 3/3 Complete: Every node is at version v2
