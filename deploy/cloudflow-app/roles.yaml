# Rendered by clusterfn manifests, which replaces edits. Checksum: 165a3ddf
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cloudflow-app
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: clusterfn-cloudflow-app
  namespace: clusterfn
rules:
- apiGroups:
  - ""
  resources:
  - secrets
  verbs:
  - get
- apiGroups:
  - ""
  resourceNames:
  - cloudflow-app-state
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
  name: clusterfn-cloudflow-app
  namespace: clusterfn
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-cloudflow-app
subjects:
- kind: ServiceAccount
  name: cloudflow-app
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: clusterfn-cloudflow-app
  namespace: default
rules:
- apiGroups:
  - cloudflow.lightbend.com
  resources:
  - cloudflowapplications/status
  verbs:
  - patch
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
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
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - ""
  resources:
  - configmaps
  verbs:
  - create
  - get
  - list
  - patch
  - watch
- apiGroups:
  - ""
  resources:
  - secrets
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods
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
  - update
- apiGroups:
  - cloudflow.lightbend.com
  resources:
  - cloudflowapplications
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - roles
  verbs:
  - create
  - delete
  - get
  - patch
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - rolebindings
  verbs:
  - create
  - delete
  - get
  - patch
- apiGroups:
  - cloudflow.lightbend.com
  resources:
  - cloudflowapplications/finalizers
  verbs:
  - update
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: clusterfn-cloudflow-app
  namespace: default
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-cloudflow-app
subjects:
- kind: ServiceAccount
  name: cloudflow-app
  namespace: clusterfn
---
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    clusterfn.dev/function: cloudflow-app
  name: cloudflow-app-source
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    clusterfn.dev/function: cloudflow-app
  name: clusterfn-cloudflow-app-source
  namespace: clusterfn
rules:
- apiGroups:
  - ""
  resources:
  - secrets
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    clusterfn.dev/function: cloudflow-app
  name: clusterfn-cloudflow-app-source
  namespace: clusterfn
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-cloudflow-app-source
subjects:
- kind: ServiceAccount
  name: cloudflow-app-source
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    clusterfn.dev/function: cloudflow-app
  name: clusterfn-cloudflow-app-source
  namespace: default
rules:
- apiGroups:
  - cloudflow.lightbend.com
  resources:
  - cloudflowapplications
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - secrets
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - configmaps
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - services
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - roles
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - rbac.authorization.k8s.io
  resources:
  - rolebindings
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    clusterfn.dev/function: cloudflow-app
  name: clusterfn-cloudflow-app-source
  namespace: default
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-cloudflow-app-source
subjects:
- kind: ServiceAccount
  name: cloudflow-app-source
  namespace: clusterfn
