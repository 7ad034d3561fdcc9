function: node-rollout
reason: >-
  A node whose prepare exits with 77 is done with no cordon, and does not count as the first of its version. After
  repeat it is prepared again, and then needs the Job.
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
    nodeSelector: {matchLabels: {pool: cpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
    prepare: {template: {spec: {containers: [{name: main, image: check}]}}}
    repeat: 24h
absent: [NodeMaintenance/clusterfn/os-n3-48d183adbb]
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Queued)
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  create Job/clusterfn/os-prepare-n3-58d0d6f429: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-prepare-n3-58d0d6f429: start Job os-prepare-n3-58d0d6f429 on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Preparing)
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. no zone: n3
  NodeRollout/clusterfn/os waits for its nodes
---
put:
  apiVersion: v1
  kind: Pod
  metadata: {name: job-n3, namespace: clusterfn, labels: {clusterfn.dev/rollout: os, batch.kubernetes.io/job-name: os-prepare-n3-58d0d6f429}}
  spec: {nodeName: n3, containers: [{name: main, image: upgrade}]}
  status:
    phase: Failed
    containerStatuses: [{name: main, image: upgrade, imageID: "", ready: false, restartCount: 0, state: {terminated: {exitCode: 77, reason: Error}}}]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Preparing)
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-prepare-n3-58d0d6f429, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    conditions: [{type: FailureTarget, status: "True"}, {type: Failed, status: "True", reason: BackoffLimitExceeded}]
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Complete}], rolled: null}
- {apiVersion: v1, kind: Node, metadata: {name: n3, labels: {clusterfn.dev/rollout.os: v2}}}
absent: [NodeMaintenance/clusterfn/os-n3-48d183adbb]
expect: |
  patch-status Node/n3: node n3 needs nothing for version v2
  patch-status NodeRollout/clusterfn/os: 1/1 Complete: Every node is at version v2
---
advance: 23h
---
deliver: ping
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Complete}]}
absent: [Job/clusterfn/os-prepare-n3-58d0d6f429]
expect: |
  delete Job/clusterfn/os-prepare-n3-58d0d6f429: its node is prepared
  swept 1, 1 changed
---
advance: 1h
---
deliver: ping
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], progress: 0/1, nodes: [{name: n3, phase: Preparing}]}
- {apiVersion: v1, kind: Node, metadata: {name: n3, labels: {clusterfn.dev/rollout.os: v2}}}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Queued)
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  create Job/clusterfn/os-prepare-n3-ab77549df4: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-prepare-n3-ab77549df4: start Job os-prepare-n3-ab77549df4 on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Preparing)
  NodeRollout/clusterfn/os waits for its nodes
  swept 2, 1 changed, 1 waiting
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-prepare-n3-ab77549df4, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Queued)
  create NodeMaintenance/clusterfn/os-n3-48d183adbb: ask for node n3
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
check: {apiVersion: v1, kind: Node, metadata: {name: n3, labels: {clusterfn.dev/rollout.os: null}}}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: hold node n3 until its Job is over
  create Job/clusterfn/os-n3-4cdf3933c8: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-n3-4cdf3933c8: start Job os-n3-4cdf3933c8 on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch-status Node/n3: node n3 is no longer at version v2
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n3-4cdf3933c8, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Complete}], rolled: 1}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Checking)
  patch-status Node/n3: mark node n3 as at version v2
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Releasing)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: end the Job's hold on node n3
  delete NodeMaintenance/clusterfn/os-n3-48d183adbb: release node n3
  patch-status NodeRollout/clusterfn/os: 1/1 Complete: Every node is at version v2
