function: cloudflow-app
reason: Names are made fit for Kubernetes, and a streamlet's name stays text in its probe's shell command.
brief: true
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: shop, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: shop
  app_version: 1.0+build/7
  service_account: runner
  streamlets: []
  deployments:
  - {name: "shop.Café_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", streamlet_name: "it's; late", secret_name: cart, runtime: akka, image: shop:1, class_name: Main}
---
apiVersion: v1
kind: Secret
metadata: {name: cart, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: shop, com.lightbend.cloudflow/app-id: shop}}
---
deliver: add CloudflowApplication/default/shop
check:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cafe-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx}
  spec:
    template:
      metadata: {labels: {app.kubernetes.io/version: 1.0-build-7, com.lightbend.cloudflow/streamlet-name: it-s--late}}
      spec:
        containers:
        - livenessProbe: {exec: {command: [/bin/sh, -c, "cat '/tmp/it'\\''s; late-live.txt' > /dev/null"]}}
expect: |
  create Deployment/default/shop-cafe-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx: deploy streamlet it's; late
  patch-status CloudflowApplication/default/shop: report the application as Pending
