function: cloudflow-app
reason: The children of an earlier app_id are surplus.
include: [../objects/running.yaml]
brief: true
---
edit:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  spec:
    app_id: store
    deployments:
    - {name: store.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: store:1, class_name: Main}
check:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: store-cart}
absent: [Deployment/default/shop-cart, Service/default/shop-cart-service]
expect: |
  patch Role/default/cloudflow-app-akka-role: share and restore the rights of akka streamlets
  delete Service/default/shop-cart-service: remove Service shop-cart-service, which is no longer in the spec
  delete Deployment/default/shop-cart: remove Deployment shop-cart, which is no longer in the spec
  create Deployment/default/store-cart: deploy streamlet cart
  patch RoleBinding/default/cloudflow-app-akka-rolebinding: share and restore the rights of akka streamlets
  patch-status CloudflowApplication/default/shop: report the application as Pending
