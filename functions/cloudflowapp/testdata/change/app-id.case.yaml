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
  delete Deployment/default/shop-cart: remove Deployment shop-cart, which is no longer wanted
  delete Service/default/shop-cart-service: remove Service shop-cart-service, which is no longer wanted
  apply Role/default/cloudflow-app-akka-role: let akka streamlets find their peers
  apply RoleBinding/default/cloudflow-app-akka-rolebinding: let akka streamlets find their peers
  create Deployment/default/store-cart: deploy streamlet cart
  patch-status CloudflowApplication/default/shop: report the application as Pending
