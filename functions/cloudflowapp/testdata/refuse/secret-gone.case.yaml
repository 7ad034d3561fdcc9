function: cloudflow-app
reason: A running streamlet whose Secret is deleted keeps its Deployment, and does not restart when the same Secret returns.
include: [../objects/running.yaml]
brief: true
---
delete: [Secret/default/cart]
check:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  spec:
    template:
      spec: {containers: [{image: "shop:1"}]}
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status: {app_status: Error}
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Error
  warning CloudflowApplication/default/shop SecretMissing: Streamlet cart: its Secret cart is gone; run kubectl cloudflow configure to write it again
---
put:
  apiVersion: v1
  kind: Secret
  metadata: {name: cart, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: shop, com.lightbend.cloudflow/app-id: shop}}
  stringData: {secret.conf: "{}"}
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status: {app_status: Running, app_message: ""}
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Running
