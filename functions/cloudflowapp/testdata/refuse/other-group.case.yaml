function: cloudflow-app
reason: An owner that has our kind and name, but another API group, is a stranger.
include: [../objects/shop.yaml]
brief: true
---
apiVersion: v1
kind: Service
metadata:
  name: shop-cart-service
  ownerReferences: [{apiVersion: example.com/v1, kind: CloudflowApplication, name: shop, uid: namesake-uid, controller: true}]
spec: {ports: [{port: 80}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: cloudflow-app-akka-role
  ownerReferences: [{apiVersion: example.com/v1, kind: CloudflowApplication, name: shop, uid: namesake-uid, controller: true}]
---
deliver: add CloudflowApplication/default/shop
check: {apiVersion: v1, kind: Service, metadata: {name: shop-cart-service}, spec: {ports: [{port: 80}]}}
absent: RoleBinding/default/cloudflow-app-akka-rolebinding
expect: |
  create Deployment/default/shop-cart: deploy streamlet cart
  patch-status CloudflowApplication/default/shop: report the application as Error
  warning CloudflowApplication/default/shop ChildNotOurs: Role cloudflow-app-akka-role belongs to CloudflowApplication shop of example.com/v1, so it is left as it is; delete it, or rename what needs that name
  warning CloudflowApplication/default/shop ChildNotOurs: Service shop-cart-service belongs to CloudflowApplication shop of example.com/v1, so it is left as it is; delete it, or rename what needs that name
