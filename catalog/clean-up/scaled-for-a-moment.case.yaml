function: clean-up.fn.yaml
brief: true
reason: An old ReplicaSet that someone scales to zero and back, to restart its pods, is not lost.
---
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: worker, namespace: shop, labels: {clusterfn.dev/clean-up: "true"}},
  spec: {replicas: 2, selector: {matchLabels: {app: worker}}, template: {metadata: {labels: {app: worker}}, spec: {containers: [{name: app, image: app}]}}}}
---
advance: 1000h
---
edit: {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: worker, namespace: shop}, spec: {replicas: 0}}
check: {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: worker, namespace: shop}}
expect: |
  patch ReplicaSet/shop/worker: give notice of its deletion
  warning ReplicaSet/shop/worker DeletionNotice: clean-up deletes this ReplicaSet at 2026-02-11T17:00:00Z. To keep it, undo what made it due, or run kubectl annotate replicasets.apps/worker -n shop clusterfn.dev/prune=never
  ReplicaSet/shop/worker waits for its notice to end
---
edit: {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: worker, namespace: shop}, spec: {replicas: 2}}
expect: |
  patch ReplicaSet/shop/worker: withdraw the notice of its deletion
---
advance: 2h
check: {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: worker, namespace: shop, annotations: {clusterfn.dev/delete-after: null}}}
