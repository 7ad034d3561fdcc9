function: cloudflow-app
reason: A topic is recorded, created, and noted as created.
include: [../objects/feed.yaml]
---
deliver: add CloudflowApplication/default/feed
expect: |
  create ConfigMap/default/topic-orders: record topic orders
    apiVersion: v1
    data:
      bootstrap.servers: kafka.invalid:9092
      id: orders
      name: orders-v1
      partitions: "3"
      replicationFactor: "1"
      retention.ms: "60000"
    kind: ConfigMap
    metadata:
      annotations:
        clusterfn.dev/application: feed
        clusterfn.dev/application-uid: 41991de6-7283-4a3e-92b2-f8ba723a2814
      labels:
        app.kubernetes.io/managed-by: cloudflow
        app.kubernetes.io/name: orders
        app.kubernetes.io/part-of: feed
        app.kubernetes.io/version: ""
        clusterfn.dev/topic-state: pending
      name: topic-orders
      namespace: default
  patch-status CloudflowApplication/default/feed: report the application as Pending
    status:
      app_id: feed
      app_message: Waiting for topic orders
      app_status: Pending
      app_version: ""
      endpoint_statuses: []
      streamlet_statuses:
      - expected_pod_count: 0
        pod_statuses:
        - name: <external>
          nr_of_containers: 0
          nr_of_containers_ready: 0
          ready: "True"
          restarts: 0
          status: Unknown
        streamlet_name: source
  CloudflowApplication/default/feed waits for topic orders
  effect KafkaTopic/default/topic-orders@01bad3: create topic orders unless it exists
  patch ConfigMap/default/topic-orders: note that topic orders exists
    metadata:
      labels:
        clusterfn.dev/topic-state: created
  patch-status CloudflowApplication/default/feed: report the application as Running
    status:
      app_message: ""
      app_status: Running
