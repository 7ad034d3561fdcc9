function: node-rollout
reason: Nothing is filed before the window. At its end, after midnight, a node that is being drained is given back.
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
    windows: [{days: [Thu], start: "22:00", end: "02:00", timeZone: Europe/Berlin}]
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: WaitingForWindow}]}
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/2 WaitingForWindow: The next window opens at 2026-01-01T21:00:00Z
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone a: n2; zone b: n1
  NodeRollout/clusterfn/os waits for its next window
---
advance: 21h
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn, annotations: {clusterfn.dev/admit-by: "2026-01-02T01:00:00Z"}}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Queued)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn}
  status:
    conditions:
    - {type: Ready, status: "False", reason: Draining, message: Draining, lastTransitionTime: "2026-01-01T00:00:00Z"}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Draining)
  NodeRollout/clusterfn/os waits for its nodes
---
advance: 4h
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: WaitingForWindow}]}
absent: [NodeMaintenance/clusterfn/os-n2-eeeb0ac935]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Releasing)
  delete NodeMaintenance/clusterfn/os-n2-eeeb0ac935: release node n2
  patch-status NodeRollout/clusterfn/os: 0/2 WaitingForWindow: The next window opens at 2026-01-08T21:00:00Z
  NodeRollout/clusterfn/os waits for its next window
---
advance: 164h
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn, annotations: {clusterfn.dev/admit-by: "2026-01-09T01:00:00Z"}}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Queued)
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec: {windows: null}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n2-eeeb0ac935, namespace: clusterfn, annotations: {clusterfn.dev/admit-by: null}}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Queued)
  patch NodeMaintenance/clusterfn/os-n2-eeeb0ac935: follow the rollout's drainSpec and window
