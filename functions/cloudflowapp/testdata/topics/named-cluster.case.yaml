function: cloudflow-app
reason: Without an address of its own, a topic takes its cluster's settings under its own. A cluster Secret in HOCON is named.
brief: true
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: feed, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: feed
  streamlets: []
  deployments:
  - {name: feed.source, streamlet_name: source, secret_name: source, runtime: spark, image: feed:1, class_name: Main, port_mappings: {out: {id: orders, config: {partitions: 7, topic: {name: orders-v1}}, cluster: eu}}}
---
apiVersion: v1
kind: Secret
metadata: {name: source, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: feed, com.lightbend.cloudflow/app-id: feed}}
---
deliver: add CloudflowApplication/default/feed
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: feed}
  status: {app_status: Error}
expect: |
  patch-status CloudflowApplication/default/feed: report the application as Error
  warning CloudflowApplication/default/feed TopicRefused: Topic orders: its streamlet's Secret gives no bootstrap.servers, and there is no Secret clusterfn/cloudflow-kafka-cluster-eu; create that one
---
put:
  apiVersion: v1
  kind: Secret
  metadata: {namespace: clusterfn, name: cloudflow-kafka-cluster-eu, labels: {cloudflow.lightbend.com/kafka-cluster-name: eu}}
  stringData:
    secret.conf: |
      bootstrap.servers = "shared.invalid:9092"
absent: [ConfigMap/default/topic-orders]
expect: |
  patch-status CloudflowApplication/default/feed: report the application as Error
  warning CloudflowApplication/default/feed TopicRefused: Topic orders: secret.conf in Secret clusterfn/cloudflow-kafka-cluster-eu is not JSON, and HOCON is not read; save it as JSON
  swept 1, 1 changed, 1 held
---
put:
  apiVersion: v1
  kind: Secret
  metadata: {namespace: clusterfn, name: cloudflow-kafka-cluster-eu, labels: {cloudflow.lightbend.com/kafka-cluster-name: eu}}
  stringData:
    secret.conf: |
      {"bootstrap.servers": "shared.invalid:9092", "partitions": 50, "replicas": 2}
check:
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: topic-orders, labels: {clusterfn.dev/topic-state: created}}
  data: {name: orders-v1, partitions: "7", replicationFactor: "2", bootstrap.servers: "shared.invalid:9092"}
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: feed}
  status: {app_status: Running, app_message: ""}
expect: |
  create ConfigMap/default/topic-orders: record topic orders
  patch-status CloudflowApplication/default/feed: report the application as Pending
  CloudflowApplication/default/feed waits for topic orders
  effect KafkaTopic/default/topic-orders@9d0df7: create topic orders unless it exists
  patch ConfigMap/default/topic-orders: note that topic orders exists
  patch-status CloudflowApplication/default/feed: report the application as Running
  swept 1, 3 changed, 1 waiting
