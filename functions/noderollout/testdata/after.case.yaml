function: node-rollout
reason: >-
  A rollout starts when the one before it is Complete. One that names none that exists, or itself by way of another,
  says so.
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
    after: [first]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Blocked}, {type: Blocked, reason: NoSuchRollout}]}
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/2 Blocked: spec.after names the rollout first, which does not exist
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone a: n2; zone b: n1
  warning NodeRollout/clusterfn/os Blocked: spec.after names the rollout first, which does not exist
  NodeRollout/clusterfn/os waits for what blocks it to pass
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: first, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: cpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
    after: [os]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: first, namespace: clusterfn}
  status: {conditions: [{reason: Blocked}, {type: Blocked, reason: Cycle}]}
expect: |
  patch NodeRollout/clusterfn/first: take charge of the rollout
  patch-status NodeRollout/clusterfn/first: 0/1 Blocked: It comes after the rollout os, which comes after it
  note NodeRollout/clusterfn/first Order: The nodes that are left go in this order. no zone: n3
  warning NodeRollout/clusterfn/first Blocked: It comes after the rollout os, which comes after it. Correct one spec.after
  NodeRollout/clusterfn/first waits for what blocks it to pass
  patch-status NodeRollout/clusterfn/os: 0/2 Blocked: It comes after the rollout first, which comes after it
  warning NodeRollout/clusterfn/os Blocked: It comes after the rollout first, which comes after it. Correct one spec.after
---
edit:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: first, namespace: clusterfn}
  spec: {after: null}
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: WaitingForRollout}]}
expect: |
  patch-status NodeRollout/clusterfn/first: 0/1 Rolling: n3 (Queued)
  create NodeMaintenance/clusterfn/first-n3-d7ca85a2bc: ask for node n3
  NodeRollout/clusterfn/first waits for a slot
  patch-status NodeRollout/clusterfn/os: 0/2 WaitingForRollout: It comes after the rollout first, which is not Complete
  NodeRollout/clusterfn/os waits for another rollout
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: first-n3-d7ca85a2bc, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/first: 0/1 Rolling: n3 (Starting)
  patch NodeMaintenance/clusterfn/first-n3-d7ca85a2bc: hold node n3 until its Job is over
  create Job/clusterfn/first-n3-40bbdf2d77: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/first: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/first-n3-40bbdf2d77: start Job first-n3-40bbdf2d77 on node n3
  patch-status NodeRollout/clusterfn/first: 0/1 Rolling: n3 (Running)
  NodeRollout/clusterfn/first waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: first-n3-40bbdf2d77, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n2, phase: Queued}]}
expect: |
  patch-status NodeRollout/clusterfn/first: 0/1 Rolling: n3 (Checking)
  patch-status Node/n3: mark node n3 as at version v2
  patch-status NodeRollout/clusterfn/first: 0/1 Rolling: n3 (Releasing)
  patch NodeMaintenance/clusterfn/first-n3-d7ca85a2bc: end the Job's hold on node n3
  delete NodeMaintenance/clusterfn/first-n3-d7ca85a2bc: release node n3
  patch-status NodeRollout/clusterfn/first: 1/1 Complete: Every node is at version v2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Queued)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  NodeRollout/clusterfn/os waits for a slot
