function: cloudflow-app
reason: A sweep completes a status from which the old CRD had dropped nr_of_containers.
include: [../objects/running.yaml]
brief: true
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: shop, uid: 5b000000-0000-4000-8000-000000000001, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: shop
  app_version: "1.0"
  streamlets: []
  deployments:
  - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:1, class_name: Main, endpoint: {streamlet: cart, container_port: 3000}}
status:
  app_id: shop
  app_version: "1.0"
  app_status: Running
  app_message: ""
  endpoint_statuses: []
  streamlet_statuses:
  - streamlet_name: cart
    expected_pod_count: 1
    pod_statuses: [{name: cart-a, status: Running, ready: "True", nr_of_containers_ready: 1, restarts: 0}]
---
deliver: add CloudflowApplication/default/shop
---
deliver: ping
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status:
    app_status: Running
    streamlet_statuses: [{pod_statuses: [{nr_of_containers: 1}]}]
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Running
  swept 1, 1 changed
