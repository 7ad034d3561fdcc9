function: cloudflow-app
reason: An edit of a Deployment is undone, even one that only adds or that hides it from the source. A rollout restart stays.
include: [../objects/running.yaml]
brief: true
---
edit:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart, labels: {app.kubernetes.io/managed-by: null, app.kubernetes.io/part-of: null, team: sales}}
  spec: {replicas: 5, template: {spec: {hostNetwork: true}}}
check:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: shop, team: sales}}
  spec: {replicas: 1, template: {spec: {hostNetwork: null}}}
expect: |
  apply Deployment/default/shop-cart: scale streamlet cart to 1
---
edit:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  spec:
    template:
      metadata: {annotations: {kubectl.kubernetes.io/restartedAt: "2026-01-01T00:00:00Z"}}
