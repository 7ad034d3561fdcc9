function: node-rollout
reason: >-
  A rollback need not wait until an unhealthy node has failed. The node stays cordoned, and gets the new Job at once.
include: [fleet.yaml]
brief: true
---
apiVersion: clusterfn.dev/v1alpha1
kind: NodeRollout
metadata: {name: os, namespace: clusterfn, finalizers: [clusterfn.dev/node-rollout]}
spec:
  version: v2
  nodeSelector: {matchLabels: {pool: cpu}}
  job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
  reboot: true
status:
  nodes:
  - {name: n3, version: v2, since: "2026-01-01T00:00:00Z", step: Check, phase: Checking, changedBy: earlier, baseline: {residents: [DaemonSet/apps/plugin]}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: plugin, namespace: apps}
spec:
  selector: {matchLabels: {app: plugin}}
  template: {metadata: {labels: {app: plugin}}, spec: {containers: [{name: main, image: plugin}]}}
---
deliver: ping
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n3, phase: Checking}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Checking)
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Checking)
  create NodeMaintenance/clusterfn/os-n3-48d183adbb: ask for node n3
  NodeRollout/clusterfn/os waits for its nodes
  swept 2, 1 changed, 1 waiting
---
edit:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec: {version: v1}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n3, phase: Running, version: v1}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Draining)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: follow the rollout's drainSpec and window
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: close the request to joiners
  create Job/clusterfn/os-n3-39b6c62ad5: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-n3-39b6c62ad5: start Job os-n3-39b6c62ad5 on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
