function: cloudflow-app
reason: After two minutes of failure no pod stays awake for it. A corrected Secret is tried at once.
include: [../objects/feed.yaml]
brief: true
---
refuse: {request: effect KafkaTopic/*, code: 400, message: the broker answered INVALID_CONFIG about retention.ms}
---
deliver: add CloudflowApplication/default/feed
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: feed}
  status: {app_status: Error}
expect: |
  create ConfigMap/default/topic-orders: record topic orders
  patch-status CloudflowApplication/default/feed: report the application as Pending
  CloudflowApplication/default/feed waits for topic orders
  refused: effect KafkaTopic/default/topic-orders@01bad3
  patch ConfigMap/default/topic-orders: note that topic orders cannot be created
  ConfigMap/default/topic-orders waits for the next attempt at topic orders
  patch-status CloudflowApplication/default/feed: report the application as Error
  warning CloudflowApplication/default/feed TopicFailed: Topic orders cannot be created: the broker answered INVALID_CONFIG about retention.ms; check Kafka and the topic's settings
---
advance: 2m
expect: |
  refused: effect KafkaTopic/default/topic-orders@01bad3
---
advance: 5m
---
stopRefusing: true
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
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: topic-orders, labels: {clusterfn.dev/topic-state: created}}
  data: {name: orders, retention.ms: null}
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: feed}
  status: {app_status: Running, app_message: ""}
expect: |
  patch ConfigMap/default/topic-orders: bring the record of topic orders up to date
  patch-status CloudflowApplication/default/feed: report the application as Pending
  CloudflowApplication/default/feed waits for topic orders
  effect KafkaTopic/default/topic-orders@65e2da: create topic orders unless it exists
  patch ConfigMap/default/topic-orders: note that topic orders exists
  patch-status CloudflowApplication/default/feed: report the application as Running
