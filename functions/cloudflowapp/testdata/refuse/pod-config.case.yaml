function: cloudflow-app
reason: A bad pod config names its streamlet and leaves the Deployment as it is, until it is corrected.
include: [../objects/running.yaml]
brief: true
---
edit:
- apiVersion: v1
  kind: Secret
  metadata: {name: cart}
  stringData:
    pods-config.conf: |
      {"kubernetes": {"pods": {"pod": {"lables": {"tier": "web"}}}}}
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  spec:
    deployments:
    - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:2, class_name: Main, endpoint: {streamlet: cart, container_port: 3000}}
check:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  spec:
    template:
      spec: {containers: [{image: "shop:1"}]}
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status: {app_status: Error}
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Error
  warning CloudflowApplication/default/shop StreamletRefused: Streamlet cart: pods-config.conf in Secret cart has an unknown field "lables"; correct or remove it
---
edit:
  apiVersion: v1
  kind: Secret
  metadata: {name: cart}
  stringData: {pods-config.conf: "{}"}
check:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  spec:
    template:
      spec: {containers: [{image: "shop:2"}]}
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status: {app_status: Running, app_message: ""}
expect: |
  apply Deployment/default/shop-cart: restart streamlet cart with its Secret as it is now
  patch-status CloudflowApplication/default/shop: report the application as Running
