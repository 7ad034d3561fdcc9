function: cloudflow-app
reason: A surplus pod is Pending and a crashing one CrashLoopBackOff, until each is gone.
include: [../objects/running.yaml]
brief: true
---
put:
  apiVersion: v1
  kind: Pod
  metadata: {name: cart-b, labels: {app.kubernetes.io/managed-by: cloudflow, com.lightbend.cloudflow/app-id: shop, com.lightbend.cloudflow/streamlet-name: cart}}
  spec: {containers: [{name: main, image: shop:1}]}
  status: {phase: Running, containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {}}}]}
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status: {app_status: Pending}
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Pending
---
edit:
  apiVersion: v1
  kind: Pod
  metadata: {name: cart-b}
  status: {phase: Running, containerStatuses: [{name: main, ready: false, restartCount: 4, state: {waiting: {reason: CrashLoopBackOff}}}]}
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status: {app_status: CrashLoopBackOff}
expect: |
  patch-status CloudflowApplication/default/shop: report the application as CrashLoopBackOff
---
purge: Pod/default/cart-b
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status: {app_status: Running}
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Running
