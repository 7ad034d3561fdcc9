# https://github.com/kyverno/policies/pull/1027
function: clean-up.fn.yaml
brief: true
reason: A Deployment that is scaled to zero keeps its current ReplicaSet and the one before. Only an older one goes.
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop, annotations: {deployment.kubernetes.io/revision: "3"}},
  spec: {replicas: 0, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}}}
---
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web-1, namespace: shop, labels: {clusterfn.dev/clean-up: "true"},
  annotations: {deployment.kubernetes.io/revision: "1"},
  ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, uid: web, controller: true}]},
  spec: {replicas: 0, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}}}
---
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web-2, namespace: shop, labels: {clusterfn.dev/clean-up: "true"},
  annotations: {deployment.kubernetes.io/revision: "2"},
  ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, uid: web, controller: true}]},
  spec: {replicas: 0, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}}}
---
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web-3, namespace: shop, labels: {clusterfn.dev/clean-up: "true"},
  annotations: {deployment.kubernetes.io/revision: "3"},
  ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, uid: web, controller: true}]},
  spec: {replicas: 0, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}}}
---
deliver: ping
check: {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web-1, namespace: shop}}
expect: |
  ReplicaSet/shop/web-1 waits for its time to be deleted
  swept 3, 1 waiting
---
advance: 720h
check:
- {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web-2, namespace: shop}}
- {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web-3, namespace: shop}}
absent: ReplicaSet/shop/web-1
expect: |
  patch ReplicaSet/shop/web-1: give notice of its deletion
  warning ReplicaSet/shop/web-1 DeletionNotice: clean-up deletes this ReplicaSet at 2026-01-31T00:00:00Z. To keep it, undo what made it due, or run kubectl annotate replicasets.apps/web-1 -n shop clusterfn.dev/prune=never
  ReplicaSet/shop/web-1 waits for its notice to end
  delete ReplicaSet/shop/web-1: delete it, since its time was up at 2026-01-31T00:00:00Z
