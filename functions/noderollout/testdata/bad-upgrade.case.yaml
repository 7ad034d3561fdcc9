function: node-rollout
reason: >-
  A DaemonSet that does not come back fails the first node, which goes alone. A rollback runs its Job there although
  the node had that version before, and is judged by what was healthy at first.
include: [fleet.yaml]
settings: {CLUSTERFN_MIN_READY_SECONDS: "0"}
brief: true
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: plugin, namespace: apps}
spec:
  selector: {matchLabels: {app: plugin}}
  template: {metadata: {labels: {app: plugin}}, spec: {containers: [{name: main, image: plugin}]}}
---
apiVersion: v1
kind: Pod
metadata:
  name: plugin-n2
  namespace: apps
  labels: {app: plugin}
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: plugin, uid: plugin, controller: true}]
spec: {nodeName: n2, containers: [{name: main, image: app}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
{apiVersion: v1, kind: Node, metadata: {name: n4, labels: {pool: gpu, clusterfn.dev/rollout.os: v1}}, status: {conditions: [{type: Ready, status: "True"}]}}
---
edit:
- {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {clusterfn.dev/rollout.os: v1}}}
- {apiVersion: v1, kind: Node, metadata: {name: n2, labels: {clusterfn.dev/rollout.os: v1}}}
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
absent: [NodeMaintenance/clusterfn/os-n1-14489cefb7]
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n2 (Queued)
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n2 (Queued)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone a: n2; zone b: n1; no zone: n4
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n2 (Starting)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: hold node n2 until its Job is over
  create Job/clusterfn/os-n2-c9bf3f675b: prepare the Job for node n2
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n2 (Starting)
  patch Job/clusterfn/os-n2-c9bf3f675b: start Job os-n2-c9bf3f675b on node n2
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n2 (Starting)
  patch-status Node/n2: node n2 is no longer at version v1
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n2 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
- apiVersion: v1
  kind: Pod
  metadata: {name: plugin-n2, namespace: apps}
  status: {phase: Running, conditions: [{type: Ready, status: "False"}]}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n2-c9bf3f675b, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n2 (Checking)
---
advance: 15m
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Halted}], nodes: [{name: n2, phase: Failed, reason: NodeUnhealthy}]}
- {apiVersion: v1, kind: Node, metadata: {name: n2, labels: {clusterfn.dev/rollout.os: null}}}
absent: [NodeMaintenance/clusterfn/os-n1-14489cefb7]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/3 Rolling: n2 (Failing)
  patch-status NodeMaintenance/clusterfn/os-n2-eeeb0ac935: Node n2 was not healthy within 15m0s after Job os-n2-c9bf3f675b: DaemonSet/apps/plugin has no ready pod on it
  patch-status NodeRollout/clusterfn/os: 0/3 Halted: Node n2 was not healthy within 15m0s after Job os-n2-c9bf3f675b: DaemonSet/apps/plugin has no ready pod on it
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: end the Job's hold on node n2
  warning NodeRollout/clusterfn/os NodeFailed: Node n2 was not healthy within 15m0s after Job os-n2-c9bf3f675b: DaemonSet/apps/plugin has no ready pod on it. To retry: clusterfn maintenance fail n2 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n2 --requestor rollout.os
---
edit:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec: {version: v1}
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], progress: 2/3, nodes: [{name: n2, phase: Running}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 2/3 Rolling: n2 (Failed)
  patch-status NodeMaintenance/clusterfn/os-n2-eeeb0ac935: try node n2 again, with the new version
  patch-status NodeRollout/clusterfn/os: 2/3 Rolling: n2 (Starting)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: hold node n2 until its Job is over
  create Job/clusterfn/os-n2-74a9303631: prepare the Job for node n2
  patch-status NodeRollout/clusterfn/os: 2/3 Rolling: n2 (Starting)
  patch Job/clusterfn/os-n2-74a9303631: start Job os-n2-74a9303631 on node n2
  patch-status NodeRollout/clusterfn/os: 2/3 Rolling: n2 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n2-74a9303631, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    completionTime: "2026-01-01T00:00:00Z"
    conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n2, phase: Checking}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 2/3 Rolling: n2 (Checking)
---
edit:
  apiVersion: v1
  kind: Pod
  metadata: {name: plugin-n2, namespace: apps}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
advance: 3s
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Complete}]}
- {apiVersion: v1, kind: Node, metadata: {name: n2, labels: {clusterfn.dev/rollout.os: v1}}}
absent: [NodeMaintenance/clusterfn/os-n2-eeeb0ac935]
expect: |
  patch-status NodeRollout/clusterfn/os: 2/3 Rolling: n2 (Checking)
  patch-status Node/n2: mark node n2 as at version v1
  patch-status NodeRollout/clusterfn/os: 2/3 Rolling: n2 (Releasing)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: end the Job's hold on node n2
  delete NodeMaintenance/clusterfn/os-n2-eeeb0ac935: release node n2
  patch-status NodeRollout/clusterfn/os: 3/3 Complete: Every node is at version v1
