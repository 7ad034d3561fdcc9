function: cloudflow-app
reason: In a pause a failed topic is not tried again, and no Warning says that it is.
include: [../objects/feed.yaml]
brief: true
---
refuse: {request: effect KafkaTopic/*, code: 503, message: the broker refused the connection}
---
deliver: add CloudflowApplication/default/feed
expect: |
  create ConfigMap/default/topic-orders: record topic orders
  patch-status CloudflowApplication/default/feed: report the application as Pending
  CloudflowApplication/default/feed waits for topic orders
  refused: effect KafkaTopic/default/topic-orders@01bad3
  patch ConfigMap/default/topic-orders: note that topic orders cannot be created
  ConfigMap/default/topic-orders waits for the next attempt at topic orders
  patch-status CloudflowApplication/default/feed: report the application as Error
  warning CloudflowApplication/default/feed TopicFailed: Topic orders cannot be created: the broker refused the connection; check Kafka and the topic's settings
---
paused: true
---
stopRefusing: true
---
advance: 5s
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: topic-orders, labels: {clusterfn.dev/topic-state: failed}}}
expect: |
  would effect KafkaTopic/default/topic-orders@01bad3: create topic orders unless it exists
  note ConfigMap/default/topic-orders WouldChange: Not done (paused): create topic orders unless it exists
---
paused: false
---
deliver: ping
check: {apiVersion: v1, kind: ConfigMap, metadata: {name: topic-orders, labels: {clusterfn.dev/topic-state: created}}}
expect: |
  effect KafkaTopic/default/topic-orders@01bad3: create topic orders unless it exists
  patch ConfigMap/default/topic-orders: note that topic orders exists
  patch-status CloudflowApplication/default/feed: report the application as Running
  swept 2, 2 changed, 1 held
