function: cloudflow-app
reason: Deleted children are made again.
include: [../objects/running.yaml]
brief: true
---
delete: [Deployment/default/shop-cart, Service/default/shop-cart-service, Role/default/cloudflow-app-akka-role, RoleBinding/default/cloudflow-app-akka-rolebinding]
check:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: shop-cart}
- apiVersion: v1
  kind: Service
  metadata: {name: shop-cart-service}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: cloudflow-app-akka-role}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: cloudflow-app-akka-rolebinding}
expect: |
  create Role/default/cloudflow-app-akka-role: let akka streamlets find their peers
  create Service/default/shop-cart-service: serve streamlet cart on port 3000
  create Deployment/default/shop-cart: deploy streamlet cart
  create RoleBinding/default/cloudflow-app-akka-rolebinding: let akka streamlets find their peers
