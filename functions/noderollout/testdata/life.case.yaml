function: node-rollout
reason: >-
  Nodes go zone by zone, each with one Job between Ready and the release. A later node and a new version roll too.
include: [fleet.yaml]
brief: true
settings:
  CLUSTERFN_MIN_READY_SECONDS: "0"
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: gpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
check:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn, annotations: {maintenance.nvidia.com/garbage-collector.ignore: "true"}}
  spec: {requestorID: rollout.os, nodeName: n2, drainSpec: {timeoutSeconds: 300}}
absent: [NodeMaintenance/clusterfn/os-n1-14489cefb7]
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
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn, finalizers: [maintenance.nvidia.com/finalizer]}
  status: {conditions: [{type: Ready, status: "False", reason: Draining, message: Draining, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Draining)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: hold node n2 until its Job is over
  create Job/clusterfn/os-n2-c9bf3f675b: prepare the Job for node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting)
  patch Job/clusterfn/os-n2-c9bf3f675b: start Job os-n2-c9bf3f675b on node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Running)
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
- {apiVersion: v1, kind: Node, metadata: {name: n2, labels: {clusterfn.dev/rollout.os: v2}}}
absent: [NodeMaintenance/clusterfn/os-n1-14489cefb7]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Checking)
  patch-status Node/n2: mark node n2 as at version v2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Releasing)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: end the Job's hold on node n2
  delete NodeMaintenance/clusterfn/os-n2-eeeb0ac935: release node n2
---
# Only now is n2 uncordoned.
purge: NodeMaintenance/clusterfn/os-n2-eeeb0ac935
expect: |
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Queued)
  create NodeMaintenance/clusterfn/os-n1-14489cefb7: ask for node n1
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n1-14489cefb7, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Starting)
  patch NodeMaintenance/clusterfn/os-n1-14489cefb7: hold node n1 until its Job is over
  create Job/clusterfn/os-n1-493b56e185: prepare the Job for node n1
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Starting)
  patch Job/clusterfn/os-n1-493b56e185: start Job os-n1-493b56e185 on node n1
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Running)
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
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Complete}], progress: 2/2}
expect: |
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Checking)
  patch-status Node/n1: mark node n1 as at version v2
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Releasing)
  patch NodeMaintenance/clusterfn/os-n1-14489cefb7: end the Job's hold on node n1
  delete NodeMaintenance/clusterfn/os-n1-14489cefb7: release node n1
  patch-status NodeRollout/clusterfn/os: 2/2 Complete: Every node is at version v2
---
put: {apiVersion: v1, kind: Node, metadata: {name: n4, labels: {pool: gpu}}, status: {conditions: [{type: Ready, status: "True"}]}}
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n4, phase: Queued}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 2/3 Rolling: n4 (Queued)
  create NodeMaintenance/clusterfn/os-n4-fa99b6985b: ask for node n4
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n4-fa99b6985b, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 2/3 Rolling: n4 (Starting)
  patch NodeMaintenance/clusterfn/os-n4-fa99b6985b: hold node n4 until its Job is over
  create Job/clusterfn/os-n4-089a59310c: prepare the Job for node n4
  patch-status NodeRollout/clusterfn/os: 2/3 Rolling: n4 (Starting)
  patch Job/clusterfn/os-n4-089a59310c: start Job os-n4-089a59310c on node n4
  patch-status NodeRollout/clusterfn/os: 2/3 Rolling: n4 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n4-089a59310c, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Complete}], progress: 3/3}
expect: |
  patch-status NodeRollout/clusterfn/os: 2/3 Rolling: n4 (Checking)
  patch-status Node/n4: mark node n4 as at version v2
  patch-status NodeRollout/clusterfn/os: 2/3 Rolling: n4 (Releasing)
  patch NodeMaintenance/clusterfn/os-n4-fa99b6985b: end the Job's hold on node n4
  delete NodeMaintenance/clusterfn/os-n4-fa99b6985b: release node n4
  patch-status NodeRollout/clusterfn/os: 3/3 Complete: Every node is at version v2
---
edit:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec: {version: 6.12+build/3}
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], progress: 0/3}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n2 (Queued)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone a: n2; zone b: n1; no zone: n4
  NodeRollout/clusterfn/os waits for a slot
