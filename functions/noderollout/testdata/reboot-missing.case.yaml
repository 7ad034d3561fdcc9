function: node-rollout
reason: A Job that ends without the reboot fails the node, whether it has succeeded or not.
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
    reboot: true
    nodeTimeoutSeconds: 60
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
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: close the request to joiners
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
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Returning)
---
advance: 1m
check:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready}, {type: RequestorFailed, status: "True", reason: NotRebooted}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Failing)
  patch-status NodeMaintenance/clusterfn/os-n3-48d183adbb: Job os-n3-4cdf3933c8 has succeeded, but node n3 did not reboot within 1m0s
  patch-status NodeRollout/clusterfn/os: 0/1 Halted: Job os-n3-4cdf3933c8 has succeeded, but node n3 did not reboot within 1m0s
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: end the Job's hold on node n3
  warning NodeRollout/clusterfn/os NodeFailed: Job os-n3-4cdf3933c8 has succeeded, but node n3 did not reboot within 1m0s. To retry: clusterfn maintenance fail n3 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n3 --requestor rollout.os
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: close the request to joiners
  create Job/clusterfn/os-n3-4e97be4e85: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-n3-4e97be4e85: start Job os-n3-4e97be4e85 on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: os-n3-4e97be4e85, namespace: clusterfn}
  status:
    startTime: "2026-01-01T00:00:00Z"
    conditions: [{type: FailureTarget, status: "True"}, {type: Failed, status: "True", reason: BackoffLimitExceeded}]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Failing)
  patch-status NodeMaintenance/clusterfn/os-n3-48d183adbb: Job os-n3-4e97be4e85 has failed on node n3 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/os-n3-4e97be4e85
  patch-status NodeRollout/clusterfn/os: 0/1 Halted: Job os-n3-4e97be4e85 has failed on node n3 (BackoffLimitExceeded)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: end the Job's hold on node n3
  warning NodeRollout/clusterfn/os NodeFailed: Job os-n3-4e97be4e85 has failed on node n3 (BackoffLimitExceeded). See kubectl -n clusterfn logs job/os-n3-4e97be4e85. To retry: clusterfn maintenance fail n3 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n3 --requestor rollout.os
---
advance: 1m
check:
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready}, {type: RequestorFailed, status: "True", reason: JobFailed}]}
---
# A reboot by hand does not make up for a Job that has failed.
edit: {apiVersion: v1, kind: Node, metadata: {name: n3}, status: {conditions: [{type: Ready, status: "True"}], nodeInfo: {bootID: second}}}
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
check:
- {apiVersion: v1, kind: Node, metadata: {name: n3, labels: {clusterfn.dev/rollout.os: null}}}
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n3, phase: Running}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: close the request to joiners
  create Job/clusterfn/os-n3-f1e0440f91: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-n3-f1e0440f91: start Job os-n3-f1e0440f91 on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
  NodeRollout/clusterfn/os waits for its nodes
