function: cloudflow-app
reason: A record outlives its application, but the next one of that name has the topic checked again.
include: [../objects/feed.yaml]
brief: true
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: topic-orders
  labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: feed, app.kubernetes.io/name: orders, app.kubernetes.io/version: "", clusterfn.dev/topic-state: created}
  annotations: {clusterfn.dev/application: feed, clusterfn.dev/application-uid: an-earlier-one}
data: {id: orders, name: orders-v1, partitions: "3", replicationFactor: "1", bootstrap.servers: "kafka.invalid:9092", retention.ms: "60000"}
---
deliver: add CloudflowApplication/default/feed
check:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: topic-orders, labels: {clusterfn.dev/topic-state: created}}
expect: |
  patch ConfigMap/default/topic-orders: bring the record of topic orders up to date
  patch-status CloudflowApplication/default/feed: report the application as Pending
  CloudflowApplication/default/feed waits for topic orders
  effect KafkaTopic/default/topic-orders@01bad3: create topic orders unless it exists
  patch ConfigMap/default/topic-orders: note that topic orders exists
  patch-status CloudflowApplication/default/feed: report the application as Running
