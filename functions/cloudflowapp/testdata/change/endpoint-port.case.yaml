function: cloudflow-app
reason: A new port changes the Service in place, so it keeps its address.
include: [../objects/running.yaml]
brief: true
---
apiVersion: v1
kind: Service
metadata: {name: shop-cart-service, labels: {app.kubernetes.io/managed-by: cloudflow}, ownerReferences: [{apiVersion: cloudflow.lightbend.com/v1alpha1, kind: CloudflowApplication, name: shop, uid: 5b000000-0000-4000-8000-000000000001, controller: true, blockOwnerDeletion: true}]}
spec:
  clusterIP: 10.0.7.7
  selector: {app.kubernetes.io/name: shop-cart}
  ports: [{name: c-port-3000, port: 3000, targetPort: c-port-3000}]
---
edit:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  spec:
    deployments:
    - {name: shop.cart, streamlet_name: cart, secret_name: cart, runtime: akka, image: shop:1, class_name: Main, endpoint: {streamlet: cart, container_port: 8080}}
check:
- apiVersion: v1
  kind: Service
  metadata: {name: shop-cart-service}
  spec: {clusterIP: 10.0.7.7, ports: [{name: c-port-8080, port: 8080, targetPort: c-port-8080}]}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
  spec:
    template:
      spec: {containers: [{ports: [{name: c-port-8080}, {name: prom-metrics}]}]}
expect: |
  apply Service/default/shop-cart-service: serve streamlet cart on port 8080
  apply Deployment/default/shop-cart: bring streamlet cart in line with the spec
