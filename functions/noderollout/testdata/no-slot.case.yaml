function: node-rollout
reason: A rollout says when node-maintenance does not answer, and when a failed node holds the slot.
include: [fleet.yaml]
brief: true
---
apiVersion: maintenance.nvidia.com/v1alpha1
kind: NodeMaintenance
metadata: {name: n1, namespace: ops}
spec: {requestorID: firmware, nodeName: n1}
status: {conditions: [{type: Ready, status: "False", reason: RequestorFailed, message: RequestorFailed, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: cpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
    waitForPodCompletion: {podSelector: kind=training}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  spec: {waitForPodCompletion: {podSelector: kind=training}}
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Queued)
  create NodeMaintenance/clusterfn/os-n3-48d183adbb: ask for node n3
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. no zone: n3
  NodeRollout/clusterfn/os waits for a slot
---
advance: 1m
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Blocked}, {type: Blocked, reason: NoAnswer}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Blocked: n3: node-maintenance has not answered the request
  warning NodeRollout/clusterfn/os Blocked: n3: node-maintenance has not answered the request. Run clusterfn doctor node-maintenance
  NodeRollout/clusterfn/os waits for what blocks it to pass
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "False", reason: Pending, message: "Waiting for a slot: maxParallelOperations is 1", lastTransitionTime: "2026-01-01T00:00:00Z"}]}
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Blocked}, {type: Blocked, reason: SlotHeldByFailure}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Blocked: n3: Waiting for a slot: maxParallelOperations is 1
  warning NodeRollout/clusterfn/os Blocked: n3: Waiting for a slot: maxParallelOperations is 1. These have failed, and keep their slots until they are retried or released: n1 (requestor firmware)
