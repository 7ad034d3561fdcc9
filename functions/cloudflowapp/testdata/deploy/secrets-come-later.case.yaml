function: cloudflow-app
reason: The resource comes before its Secrets. Nothing is made from the cluster's defaults meanwhile, and no streamlet starts before its topic.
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
  - {name: shop.source, streamlet_name: source, secret_name: source, runtime: spark, image: shop:1, class_name: Main, port_mappings: {out: {id: orders, config: {}}}}
  - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:1, class_name: Main, port_mappings: {in: {id: orders, config: {}}}}
---
deliver: add CloudflowApplication/default/shop
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status:
    app_status: Pending
    app_message: "Waiting for Secret source, Secret cart"
absent: [ConfigMap/default/topic-orders]
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Pending
  CloudflowApplication/default/shop waits for Secret source, Secret cart
---
put:
  apiVersion: v1
  kind: Secret
  metadata: {name: cart, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: shop, com.lightbend.cloudflow/app-id: shop}}
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status:
    app_status: Pending
    app_message: "Waiting for Secret source"
absent: [Deployment/default/shop-cart, ConfigMap/default/topic-orders]
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Pending
  CloudflowApplication/default/shop waits for Secret source
---
put:
  apiVersion: v1
  kind: Secret
  metadata: {name: source, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: shop, com.lightbend.cloudflow/app-id: shop}}
  stringData:
    secret.conf: |
      {"cloudflow": {"runner": {"streamlet": {"context": {"port_mappings": {"out": {"id": "orders", "config":
        {"bootstrap": {"servers": "kafka.invalid:9092"}, "partitions": 3, "replicas": 1}}}}}}}}
check:
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status: {app_status: Pending, app_message: ""}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: topic-orders, labels: {clusterfn.dev/topic-state: created}}
  data: {partitions: "3", bootstrap.servers: "kafka.invalid:9092"}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
expect: |
  create ConfigMap/default/topic-orders: record topic orders
  patch-status CloudflowApplication/default/shop: report the application as Pending
  CloudflowApplication/default/shop waits for topic orders
  effect KafkaTopic/default/topic-orders@65e2da: create topic orders unless it exists
  patch ConfigMap/default/topic-orders: note that topic orders exists
  create Deployment/default/shop-cart: deploy streamlet cart
  patch-status CloudflowApplication/default/shop: report the application as Pending
