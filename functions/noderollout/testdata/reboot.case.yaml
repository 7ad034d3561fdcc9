function: node-rollout
reason: >-
  The reboot cuts the Job short, which is no failure. The node is done once it has a new boot ID and has been Ready
  for 30 s.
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
    reboot: true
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
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: close the request to joiners
  create Job/clusterfn/os-n3-4cdf3933c8: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-n3-4cdf3933c8: start Job os-n3-4cdf3933c8 on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
put:
  apiVersion: v1
  kind: Pod
  metadata: {name: job-n3, namespace: clusterfn, labels: {clusterfn.dev/rollout: os, batch.kubernetes.io/job-name: os-n3-4cdf3933c8}}
  spec: {nodeName: n3, containers: [{name: main, image: upgrade}]}
  status:
    phase: Running
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
---
edit: {apiVersion: v1, kind: Node, metadata: {name: n3}, status: {conditions: [{type: Ready, status: "Unknown"}]}}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Returning)
---
advance: 14m
---
edit: {apiVersion: v1, kind: Node, metadata: {name: n3}, status: {conditions: [{type: Ready, status: "True"}], nodeInfo: {bootID: second}}}
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n3, phase: Returning}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Returning)
---
edit:
- apiVersion: v1
  kind: Pod
  metadata: {name: job-n3, namespace: clusterfn, labels: {clusterfn.dev/rollout: os, batch.kubernetes.io/job-name: os-n3-4cdf3933c8}}
  spec: {nodeName: n3, containers: [{name: main, image: upgrade}]}
  status:
    phase: Failed
    containerStatuses: [{name: main, image: upgrade, imageID: "", ready: false, restartCount: 0, state: {terminated: {exitCode: 255, reason: Unknown}}}]
- apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n3-4cdf3933c8, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    conditions: [{type: FailureTarget, status: "True"}, {type: Failed, status: "True", reason: BackoffLimitExceeded}]
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n3, phase: Checking}]}
- {apiVersion: v1, kind: Node, metadata: {name: n3, labels: {clusterfn.dev/rollout.os: null}}}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Checking)
---
advance: 30s
check: {apiVersion: v1, kind: Node, metadata: {name: n3, labels: {clusterfn.dev/rollout.os: v2}, annotations: {clusterfn.dev/rollout.os: '{"version":"v2","time":"2026-01-01T00:14:30Z","job":"os-n3-4cdf3933c8"}'}}}
absent: [NodeMaintenance/clusterfn/os-n3-48d183adbb]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Checking)
  patch-status Node/n3: mark node n3 as at version v2
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Releasing)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: end the Job's hold on node n3
  delete NodeMaintenance/clusterfn/os-n3-48d183adbb: release node n3
  patch-status NodeRollout/clusterfn/os: 1/1 Complete: Every node is at version v2
