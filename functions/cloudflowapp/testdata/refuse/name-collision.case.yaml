function: cloudflow-app
reason: Two streamlets or topics whose names become one are reported, and overwrite nothing.
include: [../objects/running.yaml]
brief: true
---
edit:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  spec:
    deployments:
    - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:1, class_name: Main, endpoint: {streamlet: cart, container_port: 3000}}
    - {name: shop.Cart, streamlet_name: Cart, secret_name: cart, runtime: akka, image: shop:2, class_name: Main}
    - {name: shop.source, streamlet_name: source, secret_name: cart, runtime: spark, image: shop:1, class_name: Main, port_mappings: {a: {id: a_b, config: {}}, b: {id: a-b, config: {}}}}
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
absent: [ConfigMap/default/topic-a-b]
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Error
  warning CloudflowApplication/default/shop NameCollision: Topics a-b and a_b would share ConfigMap topic-a-b; rename one
  warning CloudflowApplication/default/shop NameCollision: Streamlets cart and Cart would share Deployment shop-cart; rename one
