function: cloudflow-app
reason: Scaling changes the replicas and nothing else. At 0 the application is Running once its pods are gone.
include: [../objects/running.yaml]
---
edit:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  spec:
    deployments:
    - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:1, class_name: Main, replicas: 3, endpoint: {streamlet: cart, container_port: 3000}}
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status: {app_status: Pending}
expect: |
  apply Deployment/default/shop-cart: scale streamlet cart to 3
    spec:
      replicas: 3
  patch-status CloudflowApplication/default/shop: report the application as Pending
    status:
      app_status: Pending
      streamlet_statuses:
      - expected_pod_count: 3
        pod_statuses:
        - name: cart-a
          nr_of_containers: 1
          nr_of_containers_ready: 1
          ready: "True"
          restarts: 0
          status: Running
        streamlet_name: cart
---
edit:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  spec:
    deployments:
    - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:1, class_name: Main, replicas: 0, endpoint: {streamlet: cart, container_port: 3000}}
check:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  spec: {replicas: 0}
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status: {app_status: Pending}
brief: true
expect: |
  apply Deployment/default/shop-cart: scale streamlet cart to 0
  patch-status CloudflowApplication/default/shop: report the application as Pending
---
purge: Pod/default/cart-a
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status: {app_status: Running}
brief: true
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Running
