function: cloudflow-app
reason: A new topic waits for its streamlet's Secret to be written again, rather than take the cluster's defaults.
include: [../objects/cluster.yaml]
brief: true
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: feed, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: feed
  streamlets: []
  deployments:
  - {name: feed.source, streamlet_name: source, secret_name: source, runtime: spark, image: feed:1, class_name: Main, port_mappings: {out: {id: orders, config: {}}}}
---
apiVersion: v1
kind: Secret
metadata: {name: source, labels: {com.lightbend.cloudflow/created-at: "1", app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: feed, com.lightbend.cloudflow/app-id: feed}}
stringData:
  secret.conf: |
    {"cloudflow": {"runner": {"streamlet": {"context": {"port_mappings": {"out": {"id": "earlier", "config":
      {"bootstrap": {"servers": "kafka.invalid:9092"}, "partitions": 3, "replicas": 1}}}}}}}}
---
deliver: add CloudflowApplication/default/feed
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: feed}
  status:
    app_status: Pending
    app_message: "Waiting for Secret source to name topic orders"
absent: [ConfigMap/default/topic-orders]
expect: |
  patch-status CloudflowApplication/default/feed: report the application as Pending
  CloudflowApplication/default/feed waits for Secret source to name topic orders
---
edit:
  apiVersion: v1
  kind: Secret
  metadata: {name: source}
  stringData:
    secret.conf: |
      {"cloudflow": {"runner": {"streamlet": {"context": {"port_mappings": {"out": {"id": "orders", "config":
        {"bootstrap": {"servers": "kafka.invalid:9092"}, "partitions": 3, "replicas": 1}}}}}}}}
check:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: topic-orders, labels: {clusterfn.dev/topic-state: created}}
  data: {partitions: "3"}
expect: |
  create ConfigMap/default/topic-orders: record topic orders
  patch-status CloudflowApplication/default/feed: report the application as Pending
  CloudflowApplication/default/feed waits for topic orders
  effect KafkaTopic/default/topic-orders@65e2da: create topic orders unless it exists
  patch ConfigMap/default/topic-orders: note that topic orders exists
  patch-status CloudflowApplication/default/feed: report the application as Running
