function: node-rollout
reason: >-
  A workload is judged after the uncordon, by what it had or now wants. If it does not recover, the node is cordoned
  again. A retry runs no new Job.
include: [fleet.yaml]
settings: {CLUSTERFN_MIN_READY_SECONDS: "0"}
brief: true
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: apps}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: app}]}}
status: {replicas: 3, readyReplicas: 3}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-1
  namespace: apps
  labels: {app: web, pod-template-hash: 5d9}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5d9, uid: web-5d9, controller: true}]
spec: {nodeName: n2, containers: [{name: main, image: app}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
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
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Queued)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone a: n2; zone b: n1
  NodeRollout/clusterfn/os waits for a slot
---
edit:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: apps}
  status: {readyReplicas: 1}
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
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n2-c9bf3f675b, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n2, phase: Recovering}]}
- {apiVersion: v1, kind: Node, metadata: {name: n2, labels: {clusterfn.dev/rollout.os: null}}}
absent: [NodeMaintenance/clusterfn/os-n2-eeeb0ac935, NodeMaintenance/clusterfn/os-n1-14489cefb7]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Releasing)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: end the Job's hold on node n2
  delete NodeMaintenance/clusterfn/os-n2-eeeb0ac935: release node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Recovering)
---
advance: 15m
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Halted}], nodes: [{name: n2, phase: Failed, reason: WorkloadUnhealthy}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Failing)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  patch-status NodeMaintenance/clusterfn/os-n2-eeeb0ac935: Node n2 was not healthy within 15m0s after Job os-n2-c9bf3f675b: Deployment/apps/web has fewer than its 3 ready pods
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: Node n2 was not healthy within 15m0s after Job os-n2-c9bf3f675b: Deployment/apps/web has fewer than its 3 ready pods
  warning NodeRollout/clusterfn/os NodeFailed: Node n2 was not healthy within 15m0s after Job os-n2-c9bf3f675b: Deployment/apps/web has fewer than its 3 ready pods. To retry: clusterfn maintenance fail n2 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n2 --requestor rollout.os
---
edit:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: apps}
  spec:
    replicas: 2
    selector: {matchLabels: {app: web}}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: app}]}}
  status: {replicas: 2, readyReplicas: 2}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
check:
- {apiVersion: v1, kind: Node, metadata: {name: n2, labels: {clusterfn.dev/rollout.os: v2}}}
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n1, phase: Queued}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Releasing)
  delete NodeMaintenance/clusterfn/os-n2-eeeb0ac935: release node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Recovering)
  patch-status Node/n2: mark node n2 as at version v2
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Queued)
  create NodeMaintenance/clusterfn/os-n1-14489cefb7: ask for node n1
  NodeRollout/clusterfn/os waits for a slot
