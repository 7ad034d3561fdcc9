function: node-maintenance
reason: A drain leaves DaemonSet, mirror, unselected and distant pods, and those of the peer. Finished pods pass every rule.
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
metadata: {name: web, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: agent, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: agent, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: static, namespace: apps, annotations: {kubernetes.io/config.mirror: hash}}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: kept, namespace: apps, labels: {skip: "true"}}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: peer, namespace: apps, labels: {app.kubernetes.io/component: maintenance-operator-controller-manager}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n1, containers: [{name: main, image: app}]}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: done, namespace: apps}
spec: {nodeName: n1, containers: [{name: main, image: app}], volumes: [{name: tmp, emptyDir: {}}]}
status: {phase: Succeeded}
---
apiVersion: v1
kind: Pod
metadata: {name: distant, namespace: apps, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}]}
spec: {nodeName: n2, containers: [{name: main, image: app}]}
status: {phase: Running}
---
put:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  spec: {requestorID: driver, nodeName: n1, drainSpec: {podSelector: skip!=true}}
check:
- apiVersion: v1
  kind: Pod
  metadata: {name: web, namespace: apps, deletionGracePeriodSeconds: 30}
- apiVersion: v1
  kind: Pod
  metadata: {name: agent, namespace: apps, deletionTimestamp: null}
- apiVersion: v1
  kind: Pod
  metadata: {name: static, namespace: apps, deletionTimestamp: null}
- apiVersion: v1
  kind: Pod
  metadata: {name: kept, namespace: apps, deletionTimestamp: null}
- apiVersion: v1
  kind: Pod
  metadata: {name: peer, namespace: apps, deletionTimestamp: null}
- apiVersion: v1
  kind: Pod
  metadata: {name: distant, namespace: apps, deletionTimestamp: null}
- apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Draining, status: "False"}, {type: Held}], drain: {totalPods: 6, evictionPods: 2, drainProgress: 50, waitForEviction: [apps/web]}}
absent: Pod/apps/done
expect: |
  patch NodeMaintenance/ops/a: take charge of the request
  patch-status NodeMaintenance/ops/a: Pending: Claiming a slot
  patch-status NodeMaintenance/ops/a: Scheduled: Admitted
  patch NodeMaintenance/ops/a: record that the node is to be uncordoned afterwards
  patch Node/n1: cordon for NodeMaintenance/ops/a
  patch NodeMaintenance/ops/a: record the evictions
  patch-status NodeMaintenance/ops/a: Draining: 2 of 2 pods are left
  evict Pod/apps/done: drain node n1
  evict Pod/apps/web: drain node n1
  NodeMaintenance/ops/a waits for pods to leave
  patch-status NodeMaintenance/ops/a: Draining: 1 of 2 pods are left
---
delete: Pod/apps/web
check:
  apiVersion: maintenance.nvidia.com/v1alpha1
  kind: NodeMaintenance
  metadata: {name: a, namespace: ops}
  status: {conditions: [{reason: Ready, status: "True"}, {type: Held}], drain: {totalPods: 6, evictionPods: 2, drainProgress: 100, waitForEviction: null}}
expect: |
  patch NodeMaintenance/ops/a: record when the request became Ready
  patch-status NodeMaintenance/ops/a: Ready: The node is ready for maintenance
