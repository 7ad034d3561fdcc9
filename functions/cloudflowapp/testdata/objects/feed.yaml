# An application with one topic and no workload, and its Secret. A replay dials no broker.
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
metadata: {name: source, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: feed, com.lightbend.cloudflow/app-id: feed}}
stringData:
  secret.conf: |
    {"cloudflow": {"runner": {"streamlet": {"context": {"port_mappings": {"out": {"id": "orders", "config":
      {"bootstrap": {"servers": "kafka.invalid:9092"}, "partitions": 3, "replicas": 1, "topic": {"name": "orders-v1", "retention": {"ms": 60000}}}}}}}}}}
