function: cloudflow-app
reason: The sweep deletes the children of a streamlet whose removal it never heard of, and no other owner's.
include: [../objects/running.yaml]
brief: true
---
apiVersion: v1
kind: Service
metadata: {name: shop-extra, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: shop}}
spec: {ports: [{port: 80}]}
---
edit:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  spec:
    deployments: []
lost: true
---
deliver: ping
check:
- apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  status:
    app_status: Running
    streamlet_statuses: []
- apiVersion: v1
  kind: Service
  metadata: {name: shop-extra}
absent: [Deployment/default/shop-cart, Service/default/shop-cart-service, Role/default/cloudflow-app-akka-role, RoleBinding/default/cloudflow-app-akka-rolebinding]
expect: |
  delete Deployment/default/shop-cart: remove Deployment shop-cart, which is no longer wanted
  delete Role/default/cloudflow-app-akka-role: remove Role cloudflow-app-akka-role, which is no longer wanted
  delete RoleBinding/default/cloudflow-app-akka-rolebinding: remove RoleBinding cloudflow-app-akka-rolebinding, which is no longer wanted
  delete Service/default/shop-cart-service: remove Service shop-cart-service, which is no longer wanted
  patch-status CloudflowApplication/default/shop: report the application as Running
  swept 1, 1 changed
