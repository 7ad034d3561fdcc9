function: cloudflow-app
reason: A shared Role that is being deleted is not written to. It is made again once it has gone.
include: [../objects/shop.yaml]
brief: true
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: cloudflow-app-akka-role
  labels: {app.kubernetes.io/managed-by: cloudflow}
  deletionTimestamp: "2026-01-01T00:00:00Z"
  finalizers: [example.com/hold]
  ownerReferences: [{apiVersion: cloudflow.lightbend.com/v1alpha1, kind: CloudflowApplication, name: earlier, uid: earlier-uid, controller: true}]
---
deliver: add CloudflowApplication/default/shop
check: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: cloudflow-app-akka-role, ownerReferences: [{name: earlier}]}}
expect: |
  create Service/default/shop-cart-service: serve streamlet cart on port 3000
  create Deployment/default/shop-cart: deploy streamlet cart
  patch-status CloudflowApplication/default/shop: report the application as Pending
  CloudflowApplication/default/shop waits for the earlier Role cloudflow-app-akka-role to go
---
purge: Role/default/cloudflow-app-akka-role
check: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: cloudflow-app-akka-role, ownerReferences: [{name: shop}]}}
expect: |
  create Role/default/cloudflow-app-akka-role: let akka streamlets find their peers
  create RoleBinding/default/cloudflow-app-akka-rolebinding: let akka streamlets find their peers
  patch-status CloudflowApplication/default/shop: report the application as Pending
