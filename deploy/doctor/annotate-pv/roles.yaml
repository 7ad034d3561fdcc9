# Rendered by clusterfn manifests, which replaces edits. Checksum: 60fbe926
apiVersion: v1
kind: ServiceAccount
metadata:
  name: annotate-pv-doctor
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: clusterfn-annotate-pv-doctor
rules:
- apiGroups:
  - storage.k8s.io
  resources:
  - csidrivers
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - persistentvolumes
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
  - clusterfn-annotate-pv
  - clusterfn-annotate-pv-source
  - clusterfn-annotate-pv-doctor
  resources:
  - roles
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - clusterfn-annotate-pv
  - clusterfn-annotate-pv-source
  - clusterfn-annotate-pv-doctor
  resources:
  - rolebindings
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - clusterfn-annotate-pv
  - clusterfn-annotate-pv-source
  - clusterfn-annotate-pv-doctor
  resources:
  - clusterroles
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - clusterfn-annotate-pv
  - clusterfn-annotate-pv-source
  - clusterfn-annotate-pv-doctor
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
  name: clusterfn-annotate-pv-doctor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: clusterfn-annotate-pv-doctor
subjects:
- kind: ServiceAccount
  name: annotate-pv-doctor
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: clusterfn-annotate-pv-doctor
  namespace: clusterfn
rules:
- apiGroups:
  - ""
  resourceNames:
  - annotate-pv-state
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
  name: clusterfn-annotate-pv-doctor
  namespace: clusterfn
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-annotate-pv-doctor
subjects:
- kind: ServiceAccount
  name: annotate-pv-doctor
  namespace: clusterfn
