function: cloudflow-app
reason: The same app_id in another namespace is another application. One outside the setting is not served.
include: [../objects/running.yaml]
settings: {CLUSTERFN_APP_NAMESPACES: "default, staging"}
brief: true
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {namespace: staging, name: shop, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: shop
  service_account: runner
  streamlets: []
  deployments:
  - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:1, class_name: Main, replicas: 2}
---
apiVersion: v1
kind: Secret
metadata: {namespace: staging, name: cart, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: shop, com.lightbend.cloudflow/app-id: shop}}
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {namespace: elsewhere, name: shop, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: shop
  streamlets: []
  deployments: []
---
deliver: add CloudflowApplication/staging/shop
check:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {namespace: staging, name: shop-cart}
  spec: {replicas: 2}
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {namespace: staging, name: shop}
  status:
    app_status: Pending
    streamlet_statuses: [{pod_statuses: []}]
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  spec: {replicas: 1}
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status: {app_status: Running}
expect: |
  create Deployment/staging/shop-cart: deploy streamlet cart
  patch-status CloudflowApplication/staging/shop: report the application as Pending
---
deliver: add CloudflowApplication/elsewhere/shop
