# Rendered by clusterfn manifests, which replaces edits. Checksum: 5d7cdf6a
apiVersion: v1
kind: ServiceAccount
metadata:
  name: expand-template-doctor
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: clusterfn-expand-template-doctor
rules:
- apiGroups:
  - infrastructure.cluster.x-k8s.io
  resources:
  - k8sinstallerconfigtemplates
  verbs:
  - get
- apiGroups:
  - infrastructure.cluster.x-k8s.io
  resources:
  - k8sinstallerconfigs
  verbs:
  - get
  - list
- apiGroups:
  - cluster.x-k8s.io
  resources:
  - machines
  verbs:
  - get
  - list
- apiGroups:
  - cluster.x-k8s.io
  resources:
  - clusters
  verbs:
  - get
  - list
- apiGroups:
  - infrastructure.cluster.x-k8s.io
  resources:
  - byomachines
  verbs:
  - get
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
  - clusterfn-expand-template
  - clusterfn-expand-template-source
  - clusterfn-expand-template-doctor
  resources:
  - roles
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - clusterfn-expand-template
  - clusterfn-expand-template-source
  - clusterfn-expand-template-doctor
  resources:
  - rolebindings
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - clusterfn-expand-template
  - clusterfn-expand-template-source
  - clusterfn-expand-template-doctor
  resources:
  - clusterroles
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - clusterfn-expand-template
  - clusterfn-expand-template-source
  - clusterfn-expand-template-doctor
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
  name: clusterfn-expand-template-doctor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: clusterfn-expand-template-doctor
subjects:
- kind: ServiceAccount
  name: expand-template-doctor
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: clusterfn-expand-template-doctor
  namespace: clusterfn
rules:
- apiGroups:
  - ""
  resourceNames:
  - expand-template-state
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
  name: clusterfn-expand-template-doctor
  namespace: clusterfn
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-expand-template-doctor
subjects:
- kind: ServiceAccount
  name: expand-template-doctor
  namespace: clusterfn
