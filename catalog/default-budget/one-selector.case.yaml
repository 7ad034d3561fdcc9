# https://github.com/kubernetes/kubernetes/issues/75957
function: default-budget.fn.yaml
brief: true
reason: Two workloads with one selector get one budget between them. When its workload no longer needs it, the other gets one.
settings: {CLUSTERFN_PARAM_MAX_UNAVAILABLE: 25%}
include: [objects.yaml]
---
deliver: ping
expect: |
  create PodDisruptionBudget/shop/web-deployment: write PodDisruptionBudget/shop/web-deployment
  swept 1, 1 changed
---
put: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: web, namespace: shop, labels: {clusterfn.dev/default-budget: "true"}},
  spec: {replicas: 3, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}}}
absent: PodDisruptionBudget/shop/web-statefulset
---
edit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 1}}
check: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web-statefulset, namespace: shop}, spec: {maxUnavailable: 25%}}
absent: PodDisruptionBudget/shop/web-deployment
expect: |
  delete PodDisruptionBudget/shop/web-deployment: remove PodDisruptionBudget web-deployment, which is no longer wanted
  create PodDisruptionBudget/shop/web-statefulset: write PodDisruptionBudget/shop/web-statefulset
