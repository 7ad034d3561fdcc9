function: cloudflow-app
reason: A topic is left alone if managed is false in the Secret or in the spec, whatever the other says.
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
  - {name: feed.audit, streamlet_name: audit, secret_name: audit, runtime: spark, image: feed:1, class_name: Main, port_mappings: {out: {id: audits, config: {managed: false}}}}
---
apiVersion: v1
kind: Secret
metadata: {name: source, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: feed, com.lightbend.cloudflow/app-id: feed}}
stringData:
  secret.conf: |
    {"cloudflow": {"runner": {"streamlet": {"context": {"port_mappings": {"out": {"id": "orders", "config":
      {"bootstrap": {"servers": "kafka.invalid:9092"}, "partitions": 3, "replicas": 1, "managed": false}}}}}}}}
---
apiVersion: v1
kind: Secret
metadata: {name: audit, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: feed, com.lightbend.cloudflow/app-id: feed}}
stringData:
  secret.conf: |
    {"cloudflow": {"runner": {"streamlet": {"context": {"port_mappings": {"out": {"id": "audits", "config":
      {"bootstrap": {"servers": "kafka.invalid:9092"}, "partitions": 3, "replicas": 1, "managed": true}}}}}}}}
---
deliver: add CloudflowApplication/default/feed
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: feed}
  status: {app_status: Running, app_message: ""}
absent: [ConfigMap/default/topic-orders, ConfigMap/default/topic-audits]
expect: |
  patch-status CloudflowApplication/default/feed: report the application as Running
