function: node-rollout
reason: The pods of an operator's own kind are counted one by one, and must stay ready for 30 s too.
include: [fleet.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata:
  name: db-1
  namespace: apps
  labels: {}
  ownerReferences: [{apiVersion: example.com/v1, kind: Cluster, name: db, uid: db, controller: true}]
spec: {nodeName: n3, containers: [{name: main, image: app}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: cpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Queued)
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Queued)
  create NodeMaintenance/clusterfn/os-n3-48d183adbb: ask for node n3
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. no zone: n3
  NodeRollout/clusterfn/os waits for a slot
---
edit:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
- apiVersion: v1
  kind: Pod
  metadata: {name: db-1, namespace: apps}
  status: {phase: Running, conditions: [{type: Ready, status: "False"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: hold node n3 until its Job is over
  create Job/clusterfn/os-n3-4cdf3933c8: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-n3-4cdf3933c8: start Job os-n3-4cdf3933c8 on node n3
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
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Checking)
---
advance: 30s
absent: [NodeMaintenance/clusterfn/os-n3-48d183adbb]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Releasing)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: end the Job's hold on node n3
  delete NodeMaintenance/clusterfn/os-n3-48d183adbb: release node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Recovering)
---
edit:
  apiVersion: v1
  kind: Pod
  metadata: {name: db-1, namespace: apps}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
advance: 3s
check: {apiVersion: v1, kind: Node, metadata: {name: n3, labels: {clusterfn.dev/rollout.os: null}}}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Recovering)
---
advance: 30s
check: {apiVersion: v1, kind: Node, metadata: {name: n3, labels: {clusterfn.dev/rollout.os: v2}}}
expect: |
  patch-status Node/n3: mark node n3 as at version v2
  patch-status NodeRollout/clusterfn/os: 1/1 Complete: Every node is at version v2
