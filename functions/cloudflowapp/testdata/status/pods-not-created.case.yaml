function: cloudflow-app
reason: A Deployment's own reason shows until it is gone. Each cause makes one Warning, whatever pod names and counts pass through it.
include: [../objects/running.yaml]
brief: true
---
purge: Pod/default/cart-a
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Pending
---
edit:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  status:
    conditions:
    - {type: ReplicaFailure, status: "True", reason: FailedCreate, message: 'pods "shop-cart-5d8b-x2x7q" is forbidden: exceeded quota: team, requested: pods=1, used: pods=4, limited: pods=4'}
check: {apiVersion: cloudflow.lightbend.com/v1alpha1, kind: CloudflowApplication, metadata: {name: shop}, status: {app_status: Error}}
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Error
  warning CloudflowApplication/default/shop PodsNotCreated: Streamlet cart: Kubernetes cannot create the pods: exceeded quota: team, requested: pods=1, used: pods=4, limited: pods=4; remove that cause, and it tries again by itself
---
# Another pod's name is not worth a write.
edit:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  status:
    conditions:
    - {type: ReplicaFailure, status: "True", reason: FailedCreate, message: 'pods "shop-cart-5d8b-bmwzk" is forbidden: exceeded quota: team, requested: pods=1, used: pods=4, limited: pods=4'}
---
# Another count is not worth a Warning.
edit:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  status:
    conditions:
    - {type: ReplicaFailure, status: "True", reason: FailedCreate, message: 'pods "shop-cart-5d8b-kkpql" is forbidden: exceeded quota: team, requested: pods=1, used: pods=9, limited: pods=9'}
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Error
---
edit:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  status:
    conditions:
    - {type: Progressing, status: "False", reason: ReplicaSetCreateError, message: 'Failed to create new replica set "shop-cart-77c9": replicasets.apps "shop-cart-77c9" is forbidden: exceeded quota: sets'}
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Error
  warning CloudflowApplication/default/shop PodsNotCreated: Streamlet cart: Kubernetes cannot create the pods: exceeded quota: sets; remove that cause, and it tries again by itself
---
edit: {apiVersion: apps/v1, kind: Deployment, metadata: {name: shop-cart}, status: {conditions: null}}
check: {apiVersion: cloudflow.lightbend.com/v1alpha1, kind: CloudflowApplication, metadata: {name: shop}, status: {app_status: Pending, app_message: ""}}
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Pending
