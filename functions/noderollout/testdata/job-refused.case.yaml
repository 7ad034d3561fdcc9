function: node-rollout
reason: A policy that refuses the Job fails the node, so that no more are drained for nothing.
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
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Queued)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone a: n2; zone b: n1
  NodeRollout/clusterfn/os waits for a slot
---
refuse: {request: create Job/clusterfn/*, code: 422, message: privileged pods are not allowed}
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
check:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn}
  status: {conditions: [{type: Ready}, {type: RequestorFailed, status: "True", reason: JobRefused}]}
absent: [NodeMaintenance/clusterfn/os-n1-14489cefb7]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Starting)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: hold node n2 until its Job is over
  refused: create Job/clusterfn/os-n2-c9bf3f675b
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Failing)
  patch-status NodeMaintenance/clusterfn/os-n2-eeeb0ac935: Job os-n2-c9bf3f675b for node n2 was refused: privileged pods are not allowed
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: Job os-n2-c9bf3f675b for node n2 was refused: privileged pods are not allowed
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: end the Job's hold on node n2
  warning NodeRollout/clusterfn/os Invalid: cannot create Job/clusterfn/os-n2-c9bf3f675b: privileged pods are not allowed. Correct the object; the next event or sweep looks again
  warning NodeRollout/clusterfn/os NodeFailed: Job os-n2-c9bf3f675b for node n2 was refused: privileged pods are not allowed. To retry: clusterfn maintenance fail n2 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n2 --requestor rollout.os
