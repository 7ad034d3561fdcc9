function: node-rollout
reason: >-
  An application breaks only on upgraded nodes. That shows when the next drain moves it to one, and that one fails.
  The drained node gets no Job.
include: [fleet.yaml]
brief: true
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: apps}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: app}]}}
status: {replicas: 1, readyReplicas: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-1
  namespace: apps
  labels: {app: web, pod-template-hash: 5d9}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5d9, uid: web-5d9, controller: true}]
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
edit: {apiVersion: v1, kind: Node, metadata: {name: n2, labels: {clusterfn.dev/rollout.os: v2}, annotations: {clusterfn.dev/rollout.os: '{"version":"v2","time":"2026-01-01T00:00:00Z","job":"earlier"}'}}}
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
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Queued)
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Queued)
  create NodeMaintenance/clusterfn/os-n1-14489cefb7: ask for node n1
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone b: n1
  NodeRollout/clusterfn/os waits for a slot
---
put:
  apiVersion: v1
  kind: Pod
  metadata:
    name: web-2
    namespace: apps
    labels: {app: web, pod-template-hash: 5d9}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5d9, uid: web-5d9, controller: true}]
  spec: {nodeName: n2, containers: [{name: main, image: app}]}
  status: {phase: Running, conditions: [{type: Ready, status: "False"}]}
---
edit:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: apps}
  status: {readyReplicas: 0}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n1-14489cefb7, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n1, phase: Starting, job: null}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Starting)
  patch NodeMaintenance/clusterfn/os-n1-14489cefb7: hold node n1 until its Job is over
  create Job/clusterfn/os-n1-493b56e185: prepare the Job for node n1
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: n1 (Starting)
  NodeRollout/clusterfn/os waits for its nodes
---
advance: 15m
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Halted}], nodes: [{name: n2, phase: Failed, reason: Relapsed}]}
absent: [NodeMaintenance/clusterfn/os-n1-14489cefb7]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n1 (Starting), n2 (Failing)
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n1 (Releasing), n2 (Failing)
  patch NodeMaintenance/clusterfn/os-n1-14489cefb7: end the Job's hold on node n1
  patch-status Node/n2: node n2 is no longer at version v2
  delete NodeMaintenance/clusterfn/os-n1-14489cefb7: release node n1
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Failing)
  patch-status NodeMaintenance/clusterfn/os-n2-eeeb0ac935: Node n2 was done after Job earlier, and has since gone bad: a pod of Deployment/apps/web that has moved there is not ready
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: Node n2 was done after Job earlier, and has since gone bad: a pod of Deployment/apps/web that has moved there is not ready
  warning NodeRollout/clusterfn/os NodeFailed: Node n2 was done after Job earlier, and has since gone bad: a pod of Deployment/apps/web that has moved there is not ready. To retry: clusterfn maintenance fail n2 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n2 --requestor rollout.os
