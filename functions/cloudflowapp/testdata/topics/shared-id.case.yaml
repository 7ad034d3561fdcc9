function: cloudflow-app
reason: Two applications in a namespace may share a topic id only with the same settings.
include: [../objects/feed.yaml]
brief: true
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: mail, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: mail
  streamlets: []
  deployments:
  - {name: mail.sender, streamlet_name: sender, secret_name: sender, runtime: spark, image: mail:1, class_name: Main, port_mappings: {out: {id: orders, config: {}}}}
---
apiVersion: v1
kind: Secret
metadata: {name: sender, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: mail, com.lightbend.cloudflow/app-id: mail}}
stringData:
  secret.conf: |
    {"cloudflow": {"runner": {"streamlet": {"context": {"port_mappings": {"out": {"id": "orders", "config":
      {"bootstrap": {"servers": "kafka.invalid:9092"}, "partitions": 3, "replicas": 1}}}}}}}}
---
# Whichever comes first keeps the record.
deliver: ping
check:
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: topic-orders, labels: {clusterfn.dev/topic-state: created}}
  data: {name: orders-v1}
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: mail}
  status: {app_status: Error}
alsoAllow:
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: topic-orders, labels: {clusterfn.dev/topic-state: created}}
  data: {name: orders}
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: feed}
  status: {app_status: Error}
expect: |
  create ConfigMap/default/topic-orders: record topic orders
  patch-status CloudflowApplication/default/feed: report the application as Pending
  CloudflowApplication/default/feed waits for topic orders
  patch-status CloudflowApplication/default/mail: report the application as Error
  warning CloudflowApplication/default/mail ChildNotOurs: Topic orders: application feed has a topic of that id with other settings; make them agree, or rename one
  effect KafkaTopic/default/topic-orders@01bad3: create topic orders unless it exists
  patch ConfigMap/default/topic-orders: note that topic orders exists
  patch-status CloudflowApplication/default/feed: report the application as Running
  swept 2, 4 changed, 1 held, 1 waiting
---
purge: CloudflowApplication/default/feed
check:
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: topic-orders, labels: {clusterfn.dev/topic-state: created}}
  data: {name: orders}
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: mail}
  status: {app_status: Running, app_message: ""}
expect: |
  patch ConfigMap/default/topic-orders: bring the record of topic orders up to date
  patch-status CloudflowApplication/default/mail: report the application as Pending
  CloudflowApplication/default/mail waits for topic orders
  effect KafkaTopic/default/topic-orders@65e2da: create topic orders unless it exists
  patch ConfigMap/default/topic-orders: note that topic orders exists
  patch-status CloudflowApplication/default/mail: report the application as Running
