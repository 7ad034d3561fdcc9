function: node-rollout
reason: >-
  A gate is asked before the request, before the drain and before the Job. A node that is only cordoned is given back,
  and a drained one waits. After a sweep period only sweeps ask.
include: [fleet.yaml]
brief: true
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: apps}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: app}]}}
status: {replicas: 2, readyReplicas: 1}
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: cpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
    gates:
    - object: {apiVersion: apps/v1, kind: Deployment, namespace: apps, name: web}
      require: object.status.readyReplicas >= 2
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Blocked}, {type: Blocked, reason: GateClosed}]}
absent: [NodeMaintenance/clusterfn/os-n3-48d183adbb]
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Queued)
  patch-status NodeRollout/clusterfn/os: 0/1 Blocked: n3: The gate on Deployment/apps/web is closed until object.status.readyReplicas >= 2
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. no zone: n3
  warning NodeRollout/clusterfn/os Blocked: n3: The gate on Deployment/apps/web is closed until object.status.readyReplicas >= 2
  NodeRollout/clusterfn/os waits for what blocks it to pass
---
advance: 10m
---
edit:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: apps}
  status: {readyReplicas: 2}
---
deliver: ping
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  spec: {drainSpec: null}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Queued)
  create NodeMaintenance/clusterfn/os-n3-48d183adbb: ask for node n3
  NodeRollout/clusterfn/os waits for a slot
  swept 2, 1 changed, 1 waiting
---
edit:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: apps}
  status: {readyReplicas: 1}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
absent: [NodeMaintenance/clusterfn/os-n3-48d183adbb]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Blocked: n3: The gate on Deployment/apps/web is closed until object.status.readyReplicas >= 2
  delete NodeMaintenance/clusterfn/os-n3-48d183adbb: release node n3
  NodeRollout/clusterfn/os waits for what blocks it to pass
---
edit:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: apps}
  status: {readyReplicas: 2}
---
advance: 10s
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Queued)
  create NodeMaintenance/clusterfn/os-n3-48d183adbb: ask for node n3
  NodeRollout/clusterfn/os waits for a slot
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn, annotations: {clusterfn.dev/drained-for: "null"}}
  status: {conditions: [{type: Ready, status: "True", reason: Ready, message: Ready, lastTransitionTime: "2026-01-01T00:00:00Z"}]}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
  spec: {drainSpec: {}}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Draining)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: have node n3 drained
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  NodeRollout/clusterfn/os waits for its nodes
---
edit:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: apps}
  status: {readyReplicas: 1}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn, annotations: {clusterfn.dev/drained-for: "{}"}}
check:
- apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Blocked}, {type: Blocked}], nodes: [{name: n3, phase: Waiting, job: null}]}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: os-n3-48d183adbb, namespace: clusterfn}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Blocked: n3: The gate on Deployment/apps/web is closed until object.status.readyReplicas >= 2
  NodeRollout/clusterfn/os waits for what blocks it to pass
---
edit:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: apps}
  status: {readyReplicas: 2}
---
advance: 10s
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: [{name: n3, phase: Running}]}
expect: |
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch NodeMaintenance/clusterfn/os-n3-48d183adbb: hold node n3 until its Job is over
  create Job/clusterfn/os-n3-f6cddaf613: prepare the Job for node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Starting)
  patch Job/clusterfn/os-n3-f6cddaf613: start Job os-n3-f6cddaf613 on node n3
  patch-status NodeRollout/clusterfn/os: 0/1 Rolling: n3 (Running)
  NodeRollout/clusterfn/os waits for its nodes
