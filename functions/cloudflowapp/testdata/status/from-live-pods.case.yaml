function: cloudflow-app
reason: Any pod event rebuilds the status from the live pods, by name, whatever was stored.
include: [../objects/running.yaml]
brief: true
---
apiVersion: v1
kind: Pod
metadata: {name: cart-f, labels: {app.kubernetes.io/managed-by: cloudflow, com.lightbend.cloudflow/app-id: shop, com.lightbend.cloudflow/streamlet-name: cart}}
spec: {containers: [{name: main, image: shop:1}, {name: proxy, image: shop:1}]}
status: {phase: Running, containerStatuses: [{name: main, ready: true, restartCount: 1, state: {running: {}}}, {name: proxy, ready: false, restartCount: 2, state: {waiting: {reason: ErrImagePull}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cart-e, labels: {app.kubernetes.io/managed-by: cloudflow, com.lightbend.cloudflow/app-id: shop, com.lightbend.cloudflow/streamlet-name: cart}}
spec: {containers: [{name: main, image: shop:1}]}
status: {phase: Running, containerStatuses: [{name: main, ready: false, restartCount: 0, state: {terminated: {exitCode: 1}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cart-d, labels: {app.kubernetes.io/managed-by: cloudflow, com.lightbend.cloudflow/app-id: shop, com.lightbend.cloudflow/streamlet-name: cart}}
spec: {containers: [{name: main, image: shop:1}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cart-c, labels: {app.kubernetes.io/managed-by: cloudflow, com.lightbend.cloudflow/app-id: shop, com.lightbend.cloudflow/streamlet-name: cart}}
spec: {containers: [{name: main, image: shop:1}]}
status: {phase: Failed}
---
apiVersion: v1
kind: Pod
metadata: {name: cart-b, deletionTimestamp: "2026-01-01T00:00:30Z", labels: {app.kubernetes.io/managed-by: cloudflow, com.lightbend.cloudflow/app-id: shop, com.lightbend.cloudflow/streamlet-name: cart}}
spec: {nodeName: n1, containers: [{name: main, image: shop:1}]}
status: {phase: Running, containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {}}}]}
---
edit:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status:
    app_status: Error
    app_message: "Left by the operator"
    streamlet_statuses: [{streamlet_name: gone}]
lost: true
---
deliver: update Pod/default/cart-a
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status:
    app_status: Pending
    app_message: ""
    streamlet_statuses:
    - streamlet_name: cart
      pod_statuses:
      - {name: cart-a, status: Running, ready: "True", nr_of_containers: 1, nr_of_containers_ready: 1, restarts: 0}
      - {name: cart-b, status: Terminating, ready: "True", nr_of_containers: 1, nr_of_containers_ready: 1, restarts: 0}
      - {name: cart-c, status: Failed, ready: "False", nr_of_containers: 1, nr_of_containers_ready: 0, restarts: 0}
      - {name: cart-d, status: Pending, ready: "False", nr_of_containers: 1, nr_of_containers_ready: 0, restarts: 0}
      - {name: cart-e, status: Terminated, ready: "False", nr_of_containers: 1, nr_of_containers_ready: 0, restarts: 0}
      - {name: cart-f, status: ErrImagePull, ready: "False", nr_of_containers: 2, nr_of_containers_ready: 1, restarts: 3}
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Pending
