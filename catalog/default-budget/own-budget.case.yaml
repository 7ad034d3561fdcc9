# https://github.com/kubernetes/kubernetes/issues/75957
function: default-budget.fn.yaml
brief: true
reason: The budget gives way to a team's own, also to one for only some of the pods, and comes back when that goes.
include: [objects.yaml]
---
deliver: ping
expect: |
  create PodDisruptionBudget/shop/web-deployment: write PodDisruptionBudget/shop/web-deployment
  swept 1, 1 changed
---
put: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: own, namespace: shop},
  spec: {minAvailable: 1, selector: {matchExpressions: [{key: app, operator: In, values: [web, api]}]}}}
absent: PodDisruptionBudget/shop/web-deployment
expect: |
  delete PodDisruptionBudget/shop/web-deployment: remove PodDisruptionBudget web-deployment, which is no longer wanted
---
delete: PodDisruptionBudget/shop/own
check: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web-deployment, namespace: shop}}
expect: |
  create PodDisruptionBudget/shop/web-deployment: write PodDisruptionBudget/shop/web-deployment
---
put: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: canary, namespace: shop}, spec: {minAvailable: 1, selector: {matchLabels: {app: web, track: canary}}}}
absent: PodDisruptionBudget/shop/web-deployment
expect: |
  delete PodDisruptionBudget/shop/web-deployment: remove PodDisruptionBudget web-deployment, which is no longer wanted
