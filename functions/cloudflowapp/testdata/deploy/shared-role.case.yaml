function: cloudflow-app
reason: A second application joins the owners of the Role and its binding, and the first stays their controller.
include: [../objects/running.yaml]
brief: true
---
apiVersion: cloudflow.lightbend.com/v1alpha1
kind: CloudflowApplication
metadata: {name: mail, labels: {app.kubernetes.io/managed-by: cloudflow}}
spec:
  app_id: mail
  streamlets: []
  deployments:
  - {name: mail.sender, streamlet_name: sender, secret_name: sender, runtime: akka, image: mail:1, class_name: Main}
---
apiVersion: v1
kind: Secret
metadata: {name: sender, labels: {app.kubernetes.io/managed-by: cloudflow, app.kubernetes.io/part-of: mail, com.lightbend.cloudflow/app-id: mail}}
---
deliver: add CloudflowApplication/default/mail
check:
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: cloudflow-app-akka-role, ownerReferences: [{name: shop, controller: true}, {name: mail, controller: null}]}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: cloudflow-app-akka-rolebinding, ownerReferences: [{name: shop, controller: true}, {name: mail, controller: null}]}
expect: |
  apply Role/default/cloudflow-app-akka-role: let akka streamlets find their peers
  apply RoleBinding/default/cloudflow-app-akka-rolebinding: let akka streamlets find their peers
  create Deployment/default/mail-sender: deploy streamlet sender
  patch-status CloudflowApplication/default/mail: report the application as Pending
---
# One that stops needing them leaves them to the other.
edit:
  apiVersion: cloudflow.lightbend.com/v1alpha1
  kind: CloudflowApplication
  metadata: {name: shop}
  spec: {service_account: runner}
check:
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: cloudflow-app-akka-role, ownerReferences: [{name: mail}]}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: cloudflow-app-akka-rolebinding, ownerReferences: [{name: mail}]}
expect: |
  patch Role/default/cloudflow-app-akka-role: leave Role cloudflow-app-akka-role to its other owners
  patch RoleBinding/default/cloudflow-app-akka-rolebinding: leave RoleBinding cloudflow-app-akka-rolebinding to its other owners
  apply Deployment/default/shop-cart: bring streamlet cart in line with the spec
  apply Role/default/cloudflow-app-akka-role: let akka streamlets find their peers
  apply RoleBinding/default/cloudflow-app-akka-rolebinding: let akka streamlets find their peers
