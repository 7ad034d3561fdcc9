function: node-rollout
reason: >-
  A done node that has since gone down counts as a failure before the next Job. It is cordoned, and the drained node
  is given back.
include: [fleet.yaml, running-n2.yaml]
settings: {CLUSTERFN_MIN_READY_SECONDS: "0"}
brief: true
---
apiVersion: clusterfn.dev/v1alpha1
kind: NodeRollout
metadata: {name: os, namespace: clusterfn, finalizers: [clusterfn.dev/node-rollout]}
spec:
  version: v2
  nodeSelector: {matchLabels: {pool: gpu}}
  job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
status:
  version: v2
  wave: 1
  nodes:
  - {name: n2, zone: a, version: v2, step: Job, phase: Running, since: "2026-01-01T00:00:00Z", job: upgrade, jobUID: job-uid}
---
deliver: update NodeRollout/clusterfn/os
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Running)
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone b: n1
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: upgrade, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Checking)
  patch-status Node/n2: mark node n2 as at version v2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Releasing)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: end the Job's hold on node n2
  delete NodeMaintenance/clusterfn/os-n2-eeeb0ac935: release node n2
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Queued)
  create NodeMaintenance/clusterfn/os-n1-14489cefb7: ask for node n1
  NodeRollout/clusterfn/os waits for a slot
---
edit: {apiVersion: v1, kind: Node, metadata: {name: n2}, status: {conditions: [{type: Ready, status: "Unknown"}]}}
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n1-14489cefb7, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Halted}], nodes: [{name: n2, phase: Failed, reason: Relapsed}]}
- {apiVersion: v1, kind: Node, metadata: {name: n2, labels: {clusterfn.dev/rollout.os: null}}}
absent: [NodeMaintenance/clusterfn/os-n1-14489cefb7]
expect: |
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Starting)
  patch NodeMaintenance/clusterfn/os-n1-14489cefb7: hold node n1 until its Job is over
  create Job/clusterfn/os-n1-493b56e185: prepare the Job for node n1
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n1 (Starting), n2 (Failing)
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n1 (Releasing), n2 (Failing)
  patch NodeMaintenance/clusterfn/os-n1-14489cefb7: end the Job's hold on node n1
  patch-status Node/n2: node n2 is no longer at version v2
  delete NodeMaintenance/clusterfn/os-n1-14489cefb7: release node n1
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Failing)
  patch-status NodeMaintenance/clusterfn/os-n2-eeeb0ac935: Node n2 was done after Job upgrade, and has since gone bad: it is not Ready
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: Node n2 was done after Job upgrade, and has since gone bad: it is not Ready
  warning NodeRollout/clusterfn/os NodeFailed: Node n2 was done after Job upgrade, and has since gone bad: it is not Ready. To retry: clusterfn maintenance fail n2 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n2 --requestor rollout.os
