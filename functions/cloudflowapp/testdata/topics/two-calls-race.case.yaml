function: cloudflow-app
reason: Another call records the topic first, and both end in success.
include: [../objects/feed.yaml]
brief: true
---
put:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: topic-orders, labels: {app.kubernetes.io/managed-by: cloudflow}}
before: create ConfigMap/default/topic-orders
---
deliver: add CloudflowApplication/default/feed
check:
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: topic-orders, labels: {clusterfn.dev/topic-state: created}}
  data: {name: orders-v1}
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: feed}
  status: {app_status: Running, app_message: ""}
expect: |
  conflict: create ConfigMap/default/topic-orders
  patch ConfigMap/default/topic-orders: bring the record of topic orders up to date
  patch-status CloudflowApplication/default/feed: report the application as Pending
  CloudflowApplication/default/feed waits for topic orders
  effect KafkaTopic/default/topic-orders@01bad3: create topic orders unless it exists
  patch ConfigMap/default/topic-orders: note that topic orders exists
  patch-status CloudflowApplication/default/feed: report the application as Running
