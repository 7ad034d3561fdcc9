function: node-rollout
reason: >-
  A mistake starts no node, above all not a selector written like a pod's or a misspelt gate. A node whose Job ends
  meanwhile waits for the correction, since it may have to be verified.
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
    nodeSelector: {pool: gpu}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: InvalidSpec}], nodes: null}
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/0 InvalidSpec: No node is started: the spec has an unknown field "nodeSelector.pool"
  warning NodeRollout/clusterfn/os InvalidSpec: No node is started: the spec has an unknown field "nodeSelector.pool". Correct the rollout
---
edit:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec: {nodeSelector: {pool: null, matchLabels: {pool: gpu}}, gate: []}
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: InvalidSpec}], nodes: null}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/0 InvalidSpec: No node is started: the spec has an unknown field "gate"
  warning NodeRollout/clusterfn/os InvalidSpec: No node is started: the spec has an unknown field "gate". Correct the rollout
---
edit:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec: {gate: null}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Queued)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone a: n2; zone b: n1
  NodeRollout/clusterfn/os waits for a slot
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
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec: {waves: [{nodes: 1, soak: 1d}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 InvalidSpec: No node is started: spec.waves[0].soak is "1d"; write a time in s, m or h, such as 10m or 168h
  warning NodeRollout/clusterfn/os InvalidSpec: No node is started: spec.waves[0].soak is "1d"; write a time in s, m or h, such as 10m or 168h. Correct the rollout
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
  status: {conditions: [{reason: InvalidSpec}], nodes: [{name: n2, phase: Waiting}]}
absent: [NodeMaintenance/clusterfn/os-n1-14489cefb7]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 InvalidSpec: No node is started: spec.waves[0].soak is "1d"; write a time in s, m or h, such as 10m or 168h
---
edit:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec: {waves: null}
check: {apiVersion: v1, kind: Node, metadata: {name: n2, labels: {clusterfn.dev/rollout.os: v2}}}
absent: [NodeMaintenance/clusterfn/os-n2-eeeb0ac935]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Waiting)
  patch-status Node/n2: mark node n2 as at version v2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Releasing)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: end the Job's hold on node n2
  delete NodeMaintenance/clusterfn/os-n2-eeeb0ac935: release node n2
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Queued)
  create NodeMaintenance/clusterfn/os-n1-14489cefb7: ask for node n1
  NodeRollout/clusterfn/os waits for a slot
