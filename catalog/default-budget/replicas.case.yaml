# https://github.com/nais/naiserator/pull/290
function: default-budget.fn.yaml
brief: true
reason: Only a labelled workload of several replicas has a budget. It stays while the workload is at zero, and goes with the label.
include: [objects.yaml]
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: other, namespace: shop},
  spec: {replicas: 3, selector: {matchLabels: {app: other}}, template: {metadata: {labels: {app: other}}, spec: {containers: [{name: app, image: app}]}}}}
---
deliver: ping
check: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web-deployment, namespace: shop}, spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}}
absent: PodDisruptionBudget/shop/other-deployment
expect: |
  create PodDisruptionBudget/shop/web-deployment: write PodDisruptionBudget/shop/web-deployment
  swept 1, 1 changed
---
edit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 0}}
check: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web-deployment, namespace: shop}}
---
edit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 1}}
absent: PodDisruptionBudget/shop/web-deployment
expect: |
  delete PodDisruptionBudget/shop/web-deployment: remove PodDisruptionBudget web-deployment, which is no longer wanted
---
edit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 2}}
expect: |
  create PodDisruptionBudget/shop/web-deployment: write PodDisruptionBudget/shop/web-deployment
---
edit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop, labels: {clusterfn.dev/default-budget: null}}}
absent: PodDisruptionBudget/shop/web-deployment
expect: |
  delete PodDisruptionBudget/shop/web-deployment: remove PodDisruptionBudget web-deployment, which is no longer wanted
