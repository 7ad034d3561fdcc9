# Rendered by clusterfn manifests, which replaces edits. Checksum: c90297da
apiVersion: v1
kind: ServiceAccount
metadata:
  name: node-rollout
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: clusterfn-node-rollout
rules:
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - list
- apiGroups:
  - apps
  resources:
  - daemonsets
  verbs:
  - get
  - list
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - get
- apiGroups:
  - apps
  resources:
  - replicasets
  verbs:
  - get
- apiGroups:
  - apps
  resources:
  - statefulsets
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - replicationcontrollers
  verbs:
  - get
- apiGroups:
  - maintenance.nvidia.com
  resources:
  - nodemaintenances
  verbs:
  - list
- apiGroups:
  - ""
  resources:
  - nodes
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - nodes/status
  verbs:
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: clusterfn-node-rollout
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: clusterfn-node-rollout
subjects:
- kind: ServiceAccount
  name: node-rollout
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: clusterfn-node-rollout
  namespace: clusterfn
rules:
- apiGroups:
  - clusterfn.dev
  resources:
  - noderollouts
  verbs:
  - get
  - list
  - patch
  - watch
- apiGroups:
  - clusterfn.dev
  resources:
  - noderollouts/status
  verbs:
  - patch
- apiGroups:
  - maintenance.nvidia.com
  resources:
  - nodemaintenances
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - maintenance.nvidia.com
  resources:
  - nodemaintenances/status
  verbs:
  - patch
- apiGroups:
  - batch
  resources:
  - jobs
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
  - pods
  verbs:
  - watch
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - get
- apiGroups:
  - ""
  resourceNames:
  - node-rollout-state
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
  name: clusterfn-node-rollout
  namespace: clusterfn
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-node-rollout
subjects:
- kind: ServiceAccount
  name: node-rollout
  namespace: clusterfn
---
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    clusterfn.dev/function: node-rollout
  name: node-rollout-source
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    clusterfn.dev/function: node-rollout
  name: clusterfn-node-rollout-source
rules:
- apiGroups:
  - ""
  resources:
  - nodes
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    clusterfn.dev/function: node-rollout
  name: clusterfn-node-rollout-source
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: clusterfn-node-rollout-source
subjects:
- kind: ServiceAccount
  name: node-rollout-source
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    clusterfn.dev/function: node-rollout
  name: clusterfn-node-rollout-source
  namespace: clusterfn
rules:
- apiGroups:
  - clusterfn.dev
  resources:
  - noderollouts
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - maintenance.nvidia.com
  resources:
  - nodemaintenances
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - batch
  resources:
  - jobs
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    clusterfn.dev/function: node-rollout
  name: clusterfn-node-rollout-source
  namespace: clusterfn
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-node-rollout-source
subjects:
- kind: ServiceAccount
  name: node-rollout-source
  namespace: clusterfn
