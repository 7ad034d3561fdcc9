function: node-maintenance
reason: A webhook's denial concerns one pod, whatever its code. It is quoted, retried, and warned of once.
include: [../nodes.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: broker-0, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: kafka, uid: kafka, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}], terminationGracePeriodSeconds: 0}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: broker-1, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: kafka, uid: kafka, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}], terminationGracePeriodSeconds: 0}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: vm, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: vm, uid: vm, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}], terminationGracePeriodSeconds: 0}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: web-1, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: web, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}], terminationGracePeriodSeconds: 0}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
refuse: {request: evict Pod/apps/broker-*, code: 500, message: 'admission webhook "cleaner.example.com" denied the request: the operator will move this pod'}
---
refuse: {request: evict Pod/apps/vm, code: 429, message: 'admission webhook "vms.example.com" denied the request: the VM is being migrated'}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, drainSpec: {}}
absent: Pod/apps/web-1
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining}, {type: Held}, {type: Blocked, reason: EvictionRefused}]}
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 4 of 4 pods are left
  refused: evict Pod/apps/broker-0
  refused: evict Pod/apps/broker-1
  refused: evict Pod/apps/vm
  evict Pod/apps/web-1: drain node n1
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 3 of 4 pods are left
  warning NodeMaintenance/ops/a EvictionRefused: The eviction of pod apps/broker-0 was refused, and is tried again: admission webhook "cleaner.example.com" denied the request: the operator will move this pod
  warning NodeMaintenance/ops/a EvictionRefused: The eviction of pod apps/vm was refused, and is tried again: admission webhook "vms.example.com" denied the request: the VM is being migrated
  NodeMaintenance/ops/a waits for pods to leave
  refused: evict Pod/apps/broker-0
  refused: evict Pod/apps/broker-1
  refused: evict Pod/apps/vm
  refused: evict Pod/apps/broker-0
  refused: evict Pod/apps/broker-1
  refused: evict Pod/apps/vm
  refused: evict Pod/apps/broker-0
  refused: evict Pod/apps/broker-1
  refused: evict Pod/apps/vm
---
delete: Pod/apps/broker-0
expect: |
  patch-status NodeMaintenance/ops/a: Draining: 2 of 4 pods are left
  refused: evict Pod/apps/broker-1
  refused: evict Pod/apps/vm
  patch-status NodeMaintenance/ops/a: Draining: 2 of 4 pods are left
  refused: evict Pod/apps/broker-1
  refused: evict Pod/apps/vm
---
advance: 5s
expect: |
  refused: evict Pod/apps/broker-1
  refused: evict Pod/apps/vm
---
stopRefusing: true
---
advance: 5s
absent: [Pod/apps/broker-1, Pod/apps/vm]
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready}, {type: Held}]}
expect: |
  evict Pod/apps/broker-1: drain node n1
  evict Pod/apps/vm: drain node n1
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
