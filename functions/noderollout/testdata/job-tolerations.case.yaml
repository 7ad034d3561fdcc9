function: node-rollout
reason: >-
  A Job has its version, its node and a deadline. One toleration of the user's does not let admission end its pod
  during a long reboot.
include: [fleet.yaml]
brief: true
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: $(v2)
    nodeSelector: {matchLabels: {pool: cpu}}
    job: {template: {spec: {tolerations: [{key: gpu, operator: Exists}], containers: [{name: main, image: upgrade}]}}}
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
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: hold node n3 until its Job is over
  create Job/clusterfn/os-n3-7bc413dca8: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-n3-7bc413dca8: start Job os-n3-7bc413dca8 on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
deliver: ping
check:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n3-7bc413dca8, namespace: clusterfn, labels: {clusterfn.dev/node: n3, clusterfn.dev/step: Job}}
  spec:
    activeDeadlineSeconds: 3600
    template:
      spec:
        containers: [{env: [{name: VERSION, value: $$(v2)}, {name: NODE_NAME, value: n3}], terminationMessagePolicy: FallbackToLogsOnError}]
        tolerations:
        - {key: node.kubernetes.io/not-ready, effect: NoExecute, tolerationSeconds: null}
        - {key: node.kubernetes.io/unreachable, effect: NoExecute, tolerationSeconds: null}
        - {key: gpu}
expect: |
  swept 3, 1 waiting
