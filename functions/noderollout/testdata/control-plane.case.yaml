function: node-rollout
reason: Control-plane nodes go first, and all before any other. None gets a Job while another is down.
include: [fleet.yaml]
settings: {CLUSTERFN_MIN_READY_SECONDS: "0"}
brief: true
---
{apiVersion: v1, kind: Node, metadata: {name: n4, labels: {pool: gpu, node-role.kubernetes.io/control-plane: ""}}, status: {conditions: [{type: Ready, status: "True"}]}}
---
{apiVersion: v1, kind: Node, metadata: {name: n5, labels: {pool: other, node-role.kubernetes.io/control-plane: ""}}, status: {conditions: [{type: Ready, status: "True"}]}}
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: gpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
    concurrency: 3
  status: {version: v2, wave: 1, rolled: 1}
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n4, phase: Queued}]}
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n4 (Queued)
  create NodeMaintenance/clusterfn/os-n4-fa99b6985b: ask for node n4
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. control plane: n4; zone a: n2; zone b: n1
  NodeRollout/clusterfn/os waits for a slot
---
edit:
- {apiVersion: v1, kind: Node, metadata: {name: n5}, status: {conditions: [{type: Ready, status: "Unknown"}]}}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n4-fa99b6985b, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Blocked}, {type: Blocked, reason: ControlPlaneDown}], nodes: [{name: n4, phase: Waiting, job: null}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/3 Blocked: n4: The control plane needs this node while n5 is not Ready
  warning NodeRollout/clusterfn/os Blocked: n4: The control plane needs this node while n5 is not Ready
  NodeRollout/clusterfn/os waits for what blocks it to pass
---
edit: {apiVersion: v1, kind: Node, metadata: {name: n5}, status: {conditions: [{type: Ready, status: "True"}]}}
---
advance: 10s
expect: |
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n4 (Starting)
  patch NodeMaintenance/clusterfn/os-n4-fa99b6985b: hold node n4 until its Job is over
  create Job/clusterfn/os-n4-089a59310c: prepare the Job for node n4
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n4 (Starting)
  patch Job/clusterfn/os-n4-089a59310c: start Job os-n4-089a59310c on node n4
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n4 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n4-089a59310c, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n2}, {name: n1}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n4 (Checking)
  patch-status Node/n4: mark node n4 as at version v2
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n4 (Releasing)
  patch NodeMaintenance/clusterfn/os-n4-fa99b6985b: end the Job's hold on node n4
  delete NodeMaintenance/clusterfn/os-n4-fa99b6985b: release node n4
  patch-status NodeRollout/clusterfn/os: 1/3 Rolling: n2 (Queued), n1 (Queued)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  create NodeMaintenance/clusterfn/os-n1-14489cefb7: ask for node n1
  NodeRollout/clusterfn/os waits for a slot
