function: cloudflow-app
reason: A child that the API server refuses shows in the status, and keeps no other back.
include: [../objects/running.yaml]
brief: true
---
refuse: {request: create Deployment/*, message: exceeded quota}
---
delete: [Deployment/default/shop-cart, Service/default/shop-cart-service]
lost: true
---
deliver: add CloudflowApplication/default/shop
check:
- apiVersion: v1
  kind: Service
  metadata: {name: shop-cart-service}
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status: {app_status: Error}
expect: |
  create Service/default/shop-cart-service: serve streamlet cart on port 3000
  refused: create Deployment/default/shop-cart
  patch-status CloudflowApplication/default/shop: report the application as Error
  warning CloudflowApplication/default/shop Forbidden: cannot create Deployment/default/shop-cart: exceeded quota. Raise that ResourceQuota, or delete something that it counts; the next event or sweep tries again
  warning CloudflowApplication/default/shop ChildRefused: The API server refused to create Deployment shop-cart; this application's Warning Events say why
  refused: create Deployment/default/shop-cart
---
stopRefusing: true
---
deliver: ping
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status: {app_status: Running, app_message: ""}
expect: |
  create Deployment/default/shop-cart: deploy streamlet cart
  patch-status CloudflowApplication/default/shop: report the application as Running
  swept 1, 1 changed
