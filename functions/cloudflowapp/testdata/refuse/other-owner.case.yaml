function: cloudflow-app
reason: Objects that have a child's name but another owner, or none, are reported and left as they are.
brief: true
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: shop, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: shop
  streamlets: []
  deployments:
  - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:1, class_name: Main, endpoint: {streamlet: cart, container_port: 3000}, port_mappings: {out: {id: orders, config: {}}}}
---
apiVersion: v1
kind: Secret
metadata: {name: cart, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: shop, com.lightbend.cloudflow/app-id: shop}}
stringData:
  secret.conf: |
    {"cloudflow": {"runner": {"streamlet": {"context": {"port_mappings": {"out": {"id": "orders", "config":
      {"bootstrap": {"servers": "kafka.invalid:9092"}, "partitions": 3, "replicas": 1}}}}}}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop-cart, ownerReferences: [{apiVersion: example.com/v1, kind: Site, name: web, uid: 5b000000-0000-4000-8000-000000000009, controller: true}]}
spec:
  selector: {matchLabels: {tier: web}}
  template: {metadata: {labels: {tier: web}}, spec: {containers: [{name: web, image: web:1}]}}
---
apiVersion: v1
kind: Service
metadata: {name: shop-cart-service}
spec: {ports: [{port: 80}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: cloudflow-app-akka-role}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: topic-orders}
data: {subject: sales}
---
deliver: add CloudflowApplication/default/shop
check:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status: {app_status: Error}
absent: [RoleBinding/default/cloudflow-app-akka-rolebinding]
expect: |
  patch-status CloudflowApplication/default/shop: report the application as Error
  warning CloudflowApplication/default/shop ChildNotOurs: ConfigMap topic-orders belongs to no application, so it is left as it is; delete it, or rename what needs that name
  warning CloudflowApplication/default/shop ChildNotOurs: Role cloudflow-app-akka-role belongs to no application, so it is left as it is; delete it, or rename what needs that name
  warning CloudflowApplication/default/shop ChildNotOurs: Service shop-cart-service belongs to no application, so it is left as it is; delete it, or rename what needs that name
  warning CloudflowApplication/default/shop ChildNotOurs: Deployment shop-cart belongs to Site web, so it is left as it is; delete it, or rename what needs that name
