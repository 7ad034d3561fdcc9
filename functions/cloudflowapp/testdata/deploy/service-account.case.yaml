function: cloudflow-app
reason: With service_account there is no Role or RoleBinding, and the pods use that account.
brief: true
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: shop, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: shop
  service_account: runner
  streamlets: []
  deployments:
  - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:1, class_name: Main}
---
apiVersion: v1
kind: Secret
metadata: {name: cart, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: shop, com.lightbend.cloudflow/app-id: shop}}
---
deliver: add CloudflowApplication/default/shop
check:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  spec:
    template:
      spec: {serviceAccountName: runner}
absent: [Role/default/cloudflow-app-akka-role, RoleBinding/default/cloudflow-app-akka-rolebinding]
expect: |
  create Deployment/default/shop-cart: deploy streamlet cart
  patch-status CloudflowApplication/default/shop: report the application as Pending
