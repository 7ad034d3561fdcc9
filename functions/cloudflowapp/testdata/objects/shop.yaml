# An application with one akka streamlet and no topic, and its Secret.
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: shop, uid: 5b000000-0000-4000-8000-000000000001, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: shop
  app_version: "1.0"
  streamlets: []
  deployments:
  - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:1, class_name: Main, endpoint: {streamlet: cart, container_port: 3000}}
---
apiVersion: v1
kind: Secret
metadata: {name: cart, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: shop, com.lightbend.cloudflow/app-id: shop}}
stringData: {secret.conf: "{}"}
