function: node-maintenance
reason: A wait that can never end says so. With a timeout, it counts from the stored start.
include: [../nodes.yaml]
brief: true
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, namespace: apps, uid: agent}
spec: {selector: {matchLabels: {app: agent}}, template: {metadata: {labels: {app: agent}}, spec: {containers: [{name: main, image: app}]}}}
---
apiVersion: v1
kind: Pod
metadata: {name: agent, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: agent, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, waitForPodCompletion: {}}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: WaitForPodCompletion, status: "False"}, {type: Held}, {type: Blocked, reason: PodNeverFinishes}]}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record when the wait for pods began
  patch-status NodeMaintenance/ops/a: WaitForPodCompletion: Waiting for pods to finish: apps/agent
  warning NodeMaintenance/ops/a PodNeverFinishes: The wait has no timeout, and pod apps/agent runs as long as its node does. Narrow spec.waitForPodCompletion.podSelector, or set its timeoutSeconds
  NodeMaintenance/ops/a waits for pods to finish
---
advance: 20s
---
edit:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {waitForPodCompletion: {timeoutSeconds: 30}}
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: WaitForPodCompletion, status: "False"}, {type: Held}]}
expect: |
  patch-status NodeMaintenance/ops/a: WaitForPodCompletion: Waiting for pods to finish: apps/agent
---
advance: 10s
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}], waitForCompletion: [apps/agent]}
expect: |
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
  warning NodeMaintenance/ops/a WaitTimedOut: These pods did not finish within 30 s, and the request goes on: apps/agent
  note NodeMaintenance/ops/a Holders: Node n1 is held by driver
