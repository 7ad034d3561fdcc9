function: cloudflow-app
reason: A record is only a hint. One that no application's Secrets bear out dials nothing.
brief: true
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: feed, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: feed
  streamlets: []
  deployments: []
---
put:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: topic-orders, labels: {app.kubernetes.io/managed-by: cloudflow, clusterfn.dev/topic-state: pending}, annotations: {clusterfn.dev/application: feed}}
  data: {id: orders, name: orders, partitions: "1", replicationFactor: "1", bootstrap.servers: "other.invalid:9092"}
check:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: topic-orders, labels: {clusterfn.dev/topic-state: pending}}
expect: |
  patch-status CloudflowApplication/default/feed: report the application as Running
