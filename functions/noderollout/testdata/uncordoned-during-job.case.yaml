function: node-rollout
reason: A node that is uncordoned under its Job gets a Warning, and node-maintenance is made to look at it.
include: [fleet.yaml]
brief: true
---
edit: {apiVersion: v1, kind: Node, metadata: {name: n3}, spec: {unschedulable: true}}
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: cpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
    reboot: true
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
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn, annotations: {maintenance.nvidia.com/node-initial-state.unschedulable: "false"}}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: close the request to joiners
  create Job/clusterfn/os-n3-4cdf3933c8: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-n3-4cdf3933c8: start Job os-n3-4cdf3933c8 on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
edit: {apiVersion: v1, kind: Node, metadata: {name: n3}, spec: {unschedulable: false}}
expect: |
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: have node n3 cordoned again
  warning NodeRollout/clusterfn/os NodeUncordoned: Node n3 was uncordoned while its Job runs, or before it was found healthy. It is cordoned and drained again. Find what has uncordoned it
