function: cloudflow-app
reason: A binding's role cannot be patched, so one that names another role is made again.
include: [../objects/running.yaml]
brief: true
---
put:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: cloudflow-app-akka-rolebinding, labels: {app.kubernetes.io/managed-by: cloudflow}, ownerReferences: [{apiVersion: cloudflow.lightbend.com/v1alpha1, kind: CloudflowApplication, name: shop, uid: 5b000000-0000-4000-8000-000000000001, controller: true, blockOwnerDeletion: true}]}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: other}
check:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: cloudflow-app-akka-rolebinding}
  roleRef: {name: cloudflow-app-akka-role}
expect: |
  delete RoleBinding/default/cloudflow-app-akka-rolebinding: replace RoleBinding cloudflow-app-akka-rolebinding, since its role cannot be changed
  create RoleBinding/default/cloudflow-app-akka-rolebinding: let akka streamlets find their peers
