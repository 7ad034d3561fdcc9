function: node-rollout
reason: >-
  A DaemonSet's pod that is no longer ready on a done node holds the next back, and is a failure after
  minReadySeconds.
include: [fleet.yaml]
brief: true
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: plugin, namespace: apps}
spec:
  selector: {matchLabels: {app: plugin}}
  template: {metadata: {labels: {app: plugin}}, spec: {containers: [{name: main, image: plugin}]}}
status: {desiredNumberScheduled: 2, currentNumberScheduled: 2, numberMisscheduled: 0, numberReady: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: plugin-n2
  namespace: apps
  labels: {app: plugin}
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: plugin, uid: plugin, controller: true}]
spec: {nodeName: n2, containers: [{name: main, image: app}]}
status: {phase: Running, conditions: [{type: Ready, status: "False"}]}
---
edit: {apiVersion: v1, kind: Node, metadata: {name: n2, labels: {clusterfn.dev/rollout.os: v2}, annotations: {clusterfn.dev/rollout.os: '{"version":"v2","time":"2026-01-01T00:00:00Z","job":"earlier","residents":["DaemonSet/apps/plugin"]}'}}}
---
put:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  spec:
    version: v2
    nodeSelector: {matchLabels: {pool: gpu}}
    job: {template: {spec: {containers: [{name: main, image: upgrade}]}}}
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Rolling}], nodes: null}
expect: |
  patch NodeRollout/clusterfn/os: take charge of the rollout
  patch-status NodeRollout/clusterfn/os: 1/2 Rolling: Waiting for node n2, which is done: DaemonSet/apps/plugin has no ready pod on it
  note NodeRollout/clusterfn/os Order: The nodes that are left go in this order. zone b: n1
  NodeRollout/clusterfn/os waits for the nodes that are done to be healthy
---
advance: 30s
check:
  apiVersion: clusterfn.dev/v1alpha1
  kind: NodeRollout
  metadata: {name: os, namespace: clusterfn}
  status: {conditions: [{reason: Halted}], nodes: [{name: n2, phase: Failed, reason: Relapsed}]}
absent: [NodeMaintenance/clusterfn/os-n1-14489cefb7]
expect: |
  patch-status NodeRollout/clusterfn/os: 0/2 Rolling: n2 (Failing)
  patch-status Node/n2: node n2 is no longer at version v2
  create NodeMaintenance/clusterfn/os-n2-eeeb0ac935: ask for node n2
  patch-status NodeMaintenance/clusterfn/os-n2-eeeb0ac935: Node n2 was done after Job earlier, and has since gone bad: DaemonSet/apps/plugin has no ready pod on it
  patch-status NodeRollout/clusterfn/os: 0/2 Halted: Node n2 was done after Job earlier, and has since gone bad: DaemonSet/apps/plugin has no ready pod on it
  warning NodeRollout/clusterfn/os NodeFailed: Node n2 was done after Job earlier, and has since gone bad: DaemonSet/apps/plugin has no ready pod on it. To retry: clusterfn maintenance fail n2 --clear --requestor rollout.os. To skip the node: clusterfn maintenance release n2 --requestor rollout.os
