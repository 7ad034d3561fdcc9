function: cloudflow-app
reason: Only akka streamlets get Deployments, after their topics. Others get topics, Services and a placeholder pod.
include: [../objects/cluster.yaml]
brief: true
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: shop, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: shop
  streamlets: []
  deployments:
  - {name: shop.source, streamlet_name: source, secret_name: source, runtime: flink, image: shop:1, class_name: Main, port_mappings: {out: {id: orders, config: {}}}}
  - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:1, class_name: Main, port_mappings: {in: {id: orders, config: {}}}}
  - {name: shop.board, streamlet_name: board, secret_name: board, runtime: spark, image: shop:1, class_name: Main, endpoint: {streamlet: board}}
---
apiVersion: v1
kind: Secret
metadata: {name: source, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: shop, com.lightbend.cloudflow/app-id: shop}}
stringData:
  secret.conf: |
    {"cloudflow": {"runner": {"streamlet": {"context": {"port_mappings": {"out": {"id": "orders", "config":
      {"bootstrap": {"servers": "kafka.invalid:9092"}, "partitions": 3, "replicas": 1}}}}}}}}
---
apiVersion: v1
kind: Secret
metadata: {name: cart, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: shop, com.lightbend.cloudflow/app-id: shop}}
---
apiVersion: v1
kind: Secret
metadata: {name: board, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: shop, com.lightbend.cloudflow/app-id: shop}}
---
deliver: add CloudflowApplication/default/shop
check:
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status:
    app_status: Pending
    app_message: ""
    streamlet_statuses:
    - {expected_pod_count: 0, pod_statuses: [{name: <external>, ready: "True", status: Unknown, nr_of_containers: 0, nr_of_containers_ready: 0, restarts: 0}]}
    - {streamlet_name: cart, expected_pod_count: 1, pod_statuses: []}
    - {streamlet_name: board, pod_statuses: [{name: <external>}]}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  spec: {strategy: {type: Recreate}}
- apiVersion: v1
  kind: Service
  metadata: {name: shop-board-service}
  spec: {ports: [{port: 3000, targetPort: c-port-3000}]}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: topic-orders, labels: {clusterfn.dev/topic-state: created}}
absent: [Deployment/default/shop-source, Deployment/default/shop-board, Service/default/shop-cart-service]
expect: |
  create ConfigMap/default/topic-orders: record topic orders
  create Role/default/cloudflow-app-akka-role: let akka streamlets find their peers
  create Service/default/shop-board-service: serve streamlet board on port 3000
  create RoleBinding/default/cloudflow-app-akka-rolebinding: let akka streamlets find their peers
  patch-status CloudflowApplication/default/shop: report the application as Pending
  CloudflowApplication/default/shop waits for topic orders
  effect KafkaTopic/default/topic-orders@65e2da: create topic orders unless it exists
  patch ConfigMap/default/topic-orders: note that topic orders exists
  create Deployment/default/shop-cart: deploy streamlet cart
  patch-status CloudflowApplication/default/shop: report the application as Pending
