function: cloudflow-app
reason: A failure is an Error of that application alone. It is tried again by time, not by pod events, and clears on success.
include: [../objects/feed.yaml]
brief: true
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: shop, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: shop
  streamlets: []
  deployments: []
---
refuse: {request: effect KafkaTopic/*, code: 503, message: the broker refused the connection}
---
deliver: add CloudflowApplication/default/feed
check:
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: topic-orders, labels: {clusterfn.dev/topic-state: failed}}
- apiVersion: cloudflow.lightbend.com/v1alpha1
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
  warning CloudflowApplication/default/feed TopicFailed: Topic orders cannot be created: the broker refused the connection; check Kafka and the topic's settings
  patch-status CloudflowApplication/default/shop: report the application as Running
---
deliver: delete Pod/default/source-a
check:
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: feed}
  status: {app_status: Error}
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status: {app_status: Running}
---
advance: 5s
expect: |
  refused: effect KafkaTopic/default/topic-orders@01bad3
---
stopRefusing: true
---
advance: 5s
check:
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: topic-orders, labels: {clusterfn.dev/topic-state: created}, annotations: {clusterfn.dev/topic-failure: null}}
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: feed}
  status: {app_status: Running, app_message: ""}
expect: |
  effect KafkaTopic/default/topic-orders@01bad3: create topic orders unless it exists
  patch ConfigMap/default/topic-orders: note that topic orders exists
  patch-status CloudflowApplication/default/feed: report the application as Running
