function: cloudflow-app
reason: Without its endpoint a streamlet loses its Service, and is recreated rather than rolled.
include: [../objects/running.yaml]
brief: true
---
edit:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  spec:
    deployments:
    - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:1, class_name: Main}
check:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  spec: {strategy: {type: Recreate, rollingUpdate: null}}
absent: [Service/default/shop-cart-service]
expect: |
  delete Service/default/shop-cart-service: remove Service shop-cart-service, which is no longer wanted
  apply Deployment/default/shop-cart: bring streamlet cart in line with the spec
