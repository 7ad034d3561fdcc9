function: cloudflow-app
reason: An unknown access_mode, no pvc_name and no secret_name each name the streamlet, and leave its Deployment as it is.
include: [../objects/running.yaml]
brief: true
---
edit:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  spec:
    streamlets:
    - {name: cart, descriptor: {class_name: Main, runtime: akka, volume_mounts: [{name: data, path: /data, access_mode: ReadWriteOnce, pvc_name: data}]}}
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
  warning CloudflowApplication/default/shop StreamletRefused: Streamlet cart: the volume mount "data" has the access_mode "ReadWriteOnce"; use ReadWriteMany or ReadOnlyMany
---
edit:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  spec:
    streamlets:
    - {name: cart, descriptor: {class_name: Main, runtime: akka, volume_mounts: [{name: data, path: /data, access_mode: ReadWriteMany}]}}
check:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  spec:
    template:
      spec: {containers: [{image: "shop:1"}]}
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Error
  warning CloudflowApplication/default/shop StreamletRefused: Streamlet cart: the volume mount "data" has no pvc_name; deploy with --volume-mount to name its claim
---
edit:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  spec:
    deployments:
    - {name: shop.cart, streamlet_name: cart, runtime: akka, image: shop:2, class_name: Main, endpoint: {streamlet: cart, container_port: 3000}}
check:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  spec:
    template:
      spec: {containers: [{image: "shop:1"}]}
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Error
  warning CloudflowApplication/default/shop StreamletRefused: Streamlet cart: it has no secret_name; name the Secret that configures it
