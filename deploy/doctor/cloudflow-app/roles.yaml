# Rendered by clusterfn manifests, which replaces edits. Checksum: d7348f7d
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cloudflow-app-doctor
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: clusterfn-cloudflow-app-doctor
rules:
- apiGroups:
  - apps
  resourceNames:
  - cloudflow-operator
  resources:
  - deployments
  verbs:
  - list
- apiGroups:
  - cloudflow.lightbend.com
  resources:
  - cloudflowapplications
  verbs:
  - list
- apiGroups:
  - apiextensions.k8s.io
  resources:
  - customresourcedefinitions
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - clusterfn-cloudflow-app
  - clusterfn-cloudflow-app-source
  - clusterfn-cloudflow-app-doctor
  resources:
  - roles
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - clusterfn-cloudflow-app
  - clusterfn-cloudflow-app-source
  - clusterfn-cloudflow-app-doctor
  resources:
  - rolebindings
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - clusterfn-cloudflow-app
  - clusterfn-cloudflow-app-source
  - clusterfn-cloudflow-app-doctor
  resources:
  - clusterroles
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - clusterfn-cloudflow-app
  - clusterfn-cloudflow-app-source
  - clusterfn-cloudflow-app-doctor
  resources:
  - clusterrolebindings
  verbs:
  - get
- apiGroups:
  - authorization.k8s.io
  resources:
  - subjectaccessreviews
  verbs:
  - create
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: clusterfn-cloudflow-app-doctor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: clusterfn-cloudflow-app-doctor
subjects:
- kind: ServiceAccount
  name: cloudflow-app-doctor
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: clusterfn-cloudflow-app-doctor
  namespace: clusterfn
rules:
- apiGroups:
  - ""
  resourceNames:
  - cloudflow-app-state
  resources:
  - configmaps
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - configmaps
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - serviceaccounts
  verbs:
  - get
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - get
  - list
- apiGroups:
  - serving.knative.dev
  resources:
  - services
  verbs:
  - get
  - list
- apiGroups:
  - sources.knative.dev
  resources:
  - apiserversources
  verbs:
  - get
  - list
- apiGroups:
  - sources.knative.dev
  resources:
  - pingsources
  verbs:
  - get
  - list
- apiGroups:
  - eventing.knative.dev
  resources:
  - triggers
  verbs:
  - get
  - list
- apiGroups:
  - eventing.knative.dev
  resources:
  - brokers
  verbs:
  - get
  - list
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - list
- apiGroups:
  - ""
  resources:
  - pods/log
  verbs:
  - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: clusterfn-cloudflow-app-doctor
  namespace: clusterfn
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-cloudflow-app-doctor
subjects:
- kind: ServiceAccount
  name: cloudflow-app-doctor
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: clusterfn-cloudflow-app-doctor
  namespace: default
rules:
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - get
  - list
- apiGroups:
  - apps
  resources:
  - replicasets
  verbs:
  - list
- apiGroups:
  - ""
  resources:
  - services
  verbs:
  - get
  - list
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - get
  - list
- apiGroups:
  - cloudflow.lightbend.com
  resources:
  - cloudflowapplications
  verbs:
  - get
  - list
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - roles
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - rolebindings
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - configmaps
  verbs:
  - get
  - list
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: clusterfn-cloudflow-app-doctor
  namespace: default
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-cloudflow-app-doctor
subjects:
- kind: ServiceAccount
  name: cloudflow-app-doctor
  namespace: clusterfn
