function: node-rollout
reason: A joiner keeps a queued request when the rollout leaves it, and is not bound by its window.
include: [fleet.yaml]
brief: true
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: cpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
    windows: [{start: "00:00", end: "01:00"}]
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Queued)
  create NodeMaintenance/clusterfn/os-n3-48d183adbb: ask for node n3
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. no zone: n3
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn, finalizers: [maintenance.nvidia.com/finalizer]}
  spec: {additionalRequestors: [firmware]}
---
advance: 1h
check:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn, annotations: {clusterfn.dev/admit-by: null}}
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: WaitingForWindow}], nodes: null}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Releasing)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: lift the window for the joiners
  delete NodeMaintenance/clusterfn/os-n3-48d183adbb: release node n3
  patch-status NodeRollout/clusterfn/os: 0/1 WaitingForWindow: The next window opens at 2026-01-02T00:00:00Z
  NodeRollout/clusterfn/os waits for its next window
