function: cloudflow-app
reason: An application that is made again waits for the collector to take its predecessor's children.
include: [../objects/running.yaml]
brief: true
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: shop, uid: 5b000000-0000-4000-8000-000000000002, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: shop
  service_account: runner
  streamlets: []
  deployments:
  - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:1, class_name: Main}
---
deliver: add CloudflowApplication/default/shop
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status:
    app_status: Pending
    app_message: "Waiting for the earlier Deployment shop-cart to go"
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Pending
  CloudflowApplication/default/shop waits for the earlier Deployment shop-cart to go
---
delete: [Deployment/default/shop-cart]
check:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart, ownerReferences: [{uid: 5b000000-0000-4000-8000-000000000002}]}
expect: |
  create Deployment/default/shop-cart: deploy streamlet cart
  patch-status CloudflowApplication/default/shop: report the application as Running
