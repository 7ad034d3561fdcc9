function: cloudflow-app
reason: An application with no akka streamlet, or none at all, is Running.
brief: true
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: empty, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: empty
  streamlets: []
  deployments: []
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: batch, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: batch
  streamlets: []
  deployments:
  - {name: batch.job, streamlet_name: job, secret_name: job, runtime: spark, image: batch:1, class_name: Main}
---
deliver: ping
check:
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: empty}
  status:
    app_status: Running
    app_message: ""
    streamlet_statuses: []
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: batch}
  status:
    app_status: Running
    app_message: ""
    streamlet_statuses: [{expected_pod_count: 0, pod_statuses: [{name: <external>, ready: "True", status: Unknown, nr_of_containers: 0, nr_of_containers_ready: 0, restarts: 0}]}]
absent: [Role/default/cloudflow-app-akka-role, RoleBinding/default/cloudflow-app-akka-rolebinding]
expect: |
  patch-status CloudflowApplication/default/batch: report the application as Running
  patch-status CloudflowApplication/default/empty: report the application as Running
  swept 2, 2 changed
