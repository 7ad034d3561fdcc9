function: node-rollout
reason: >-
  Whatever could run a second pod, or remove the Job, is taken out of its spec. A sweep deletes it after a week.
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
    job:
      backoffLimit: 6
      completions: 3
      ttlSecondsAfterFinished: 0
      activeDeadlineSeconds: 600
      podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}]}
      template: {spec: {restartPolicy: OnFailure, nodeName: n1, containers: [{name: main, image: upgrade}]}}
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
  create Job/clusterfn/os-n3-77e8a09c84: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-n3-77e8a09c84: start Job os-n3-77e8a09c84 on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n3-77e8a09c84, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
check:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n3-77e8a09c84, namespace: clusterfn}
  spec:
    backoffLimit: 0
    suspend: false
    ttlSecondsAfterFinished: null
    podFailurePolicy: null
    activeDeadlineSeconds: 600
    template: {spec: {restartPolicy: Never, nodeName: n3, tolerations: [{operator: Exists}]}}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Checking)
---
deliver: ping
expect: |
  swept 3, 1 waiting
---
advance: 169h
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Checking)
  patch-status Node/n3: mark node n3 as at version v2
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Releasing)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: end the Job's hold on node n3
  delete NodeMaintenance/clusterfn/os-n3-48d183adbb: release node n3
  patch-status NodeRollout/clusterfn/os: 1/1 Complete: Every node is at version v2
---
deliver: ping
absent: [Job/clusterfn/os-n3-77e8a09c84]
expect: |
  delete Job/clusterfn/os-n3-77e8a09c84: it is a week old
  swept 1, 1 changed
