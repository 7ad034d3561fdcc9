function: cloudflow-app
reason: A hand-written HOCON Secret is named, with the cure, and nothing is made from it or from defaults.
include: [../objects/cluster.yaml]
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
  - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:1, class_name: Main, port_mappings: {out: {id: orders, config: {}}}}
---
apiVersion: v1
kind: Secret
metadata: {name: cart, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: shop, com.lightbend.cloudflow/app-id: shop}}
stringData:
  pods-config.conf: kubernetes.pods.pod.labels.tier = web
  secret.conf: cloudflow.runner.streamlet.context.port_mappings.out.id = orders
---
deliver: add CloudflowApplication/default/shop
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status: {app_status: Error}
absent: [Deployment/default/shop-cart, ConfigMap/default/topic-orders]
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Error
  warning CloudflowApplication/default/shop TopicRefused: Topic orders: secret.conf in Secret cart is not JSON, and HOCON is not read; save it as JSON
  warning CloudflowApplication/default/shop StreamletRefused: Streamlet cart: pods-config.conf in Secret cart is not JSON, and HOCON is not read; save it as JSON
