function: cloudflow-app
reason: Edits of a Service, the Role and its binding are undone.
include: [../objects/running.yaml]
brief: true
---
edit:
- apiVersion: v1
  kind: Service
  metadata: {name: shop-cart-service}
  spec: {type: NodePort, selector: {tier: web}}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: cloudflow-app-akka-role}
  rules: [{apiGroups: [""], resources: [nodes], verbs: [get]}]
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: cloudflow-app-akka-rolebinding}
  subjects: [{kind: ServiceAccount, name: other, namespace: default}]
check:
- apiVersion: v1
  kind: Service
  metadata: {name: shop-cart-service}
  spec: {type: ClusterIP, selector: {tier: null}, ports: [{nodePort: null}]}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: cloudflow-app-akka-role}
  rules: [{resources: [pods]}, {resources: [events]}]
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: cloudflow-app-akka-rolebinding}
  subjects: [{name: cloudflow-app-serviceaccount}]
expect: |
  apply Role/default/cloudflow-app-akka-role: let akka streamlets find their peers
  apply Service/default/shop-cart-service: serve streamlet cart on port 3000
  apply RoleBinding/default/cloudflow-app-akka-rolebinding: let akka streamlets find their peers
