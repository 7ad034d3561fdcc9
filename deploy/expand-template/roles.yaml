# Rendered by clusterfn manifests, which replaces edits. Checksum: 60c0c0b8
apiVersion: v1
kind: ServiceAccount
metadata:
  name: expand-template
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: clusterfn-expand-template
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
  - create
  - get
  - list
  - watch
- apiGroups:
  - cluster.x-k8s.io
  resources:
  - machines
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - cluster.x-k8s.io
  resources:
  - clusters
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - infrastructure.cluster.x-k8s.io
  resources:
  - byomachines
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - get
- apiGroups:
  - infrastructure.cluster.x-k8s.io
  resources:
  - byomachines/finalizers
  verbs:
  - update
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - list
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: clusterfn-expand-template
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: clusterfn-expand-template
subjects:
- kind: ServiceAccount
  name: expand-template
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: clusterfn-expand-template
  namespace: clusterfn
rules:
- apiGroups:
  - ""
  resourceNames:
  - expand-template-state
  resources:
  - configmaps
  verbs:
  - create
  - get
  - patch
- apiGroups:
  - sources.knative.dev
  resources:
  - apiserversources
  verbs:
  - list
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - list
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: clusterfn-expand-template
  namespace: clusterfn
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-expand-template
subjects:
- kind: ServiceAccount
  name: expand-template
  namespace: clusterfn
---
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    clusterfn.dev/function: expand-template
  name: expand-template-source
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    clusterfn.dev/function: expand-template
  name: clusterfn-expand-template-source
rules:
- apiGroups:
  - infrastructure.cluster.x-k8s.io
  resources:
  - byomachines
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - infrastructure.cluster.x-k8s.io
  resources:
  - k8sinstallerconfigtemplates
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - infrastructure.cluster.x-k8s.io
  resources:
  - k8sinstallerconfigs
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    clusterfn.dev/function: expand-template
  name: clusterfn-expand-template-source
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: clusterfn-expand-template-source
subjects:
- kind: ServiceAccount
  name: expand-template-source
  namespace: clusterfn
