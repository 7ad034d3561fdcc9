function: cloudflow-app
reason: A resource without Cloudflow's label, or one that is being deleted, gets nothing.
brief: true
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: shop}
spec:
  app_id: shop
  streamlets: []
  deployments:
  - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:1, class_name: Main}
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: mail, finalizers: [example.com/hold], deletionTimestamp: "2026-01-01T00:00:00Z", labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: mail
  streamlets: []
  deployments:
  - {name: mail.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: mail:1, class_name: Main}
---
apiVersion: v1
kind: Secret
metadata: {name: cart, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: shop, com.lightbend.cloudflow/app-id: shop}}
---
deliver: add CloudflowApplication/default/shop
absent: [Deployment/default/shop-cart, Role/default/cloudflow-app-akka-role]
---
deliver: add CloudflowApplication/default/mail
absent: [Deployment/default/mail-cart, Role/default/cloudflow-app-akka-role]
