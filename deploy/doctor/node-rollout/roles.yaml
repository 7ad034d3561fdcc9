# Rendered by clusterfn manifests, which replaces edits. Checksum: 96254562
apiVersion: v1
kind: ServiceAccount
metadata:
  name: node-rollout-doctor
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: clusterfn-node-rollout-doctor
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
- apiGroups:
  - clusterfn.dev
  resources:
  - noderollouts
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
  - clusterfn-node-rollout
  - clusterfn-node-rollout-source
  - clusterfn-node-rollout-doctor
  resources:
  - roles
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - clusterfn-node-rollout
  - clusterfn-node-rollout-source
  - clusterfn-node-rollout-doctor
  resources:
  - rolebindings
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - clusterfn-node-rollout
  - clusterfn-node-rollout-source
  - clusterfn-node-rollout-doctor
  resources:
  - clusterroles
  verbs:
  - get
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - clusterfn-node-rollout
  - clusterfn-node-rollout-source
  - clusterfn-node-rollout-doctor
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
  name: clusterfn-node-rollout-doctor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: clusterfn-node-rollout-doctor
subjects:
- kind: ServiceAccount
  name: node-rollout-doctor
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: clusterfn-node-rollout-doctor
  namespace: clusterfn
rules:
- apiGroups:
  - batch
  resources:
  - jobs
  verbs:
  - get
  - list
- apiGroups:
  - clusterfn.dev
  resources:
  - noderollouts
  verbs:
  - get
  - list
- apiGroups:
  - maintenance.nvidia.com
  resources:
  - nodemaintenances
  verbs:
  - get
  - list
- apiGroups:
  - ""
  resourceNames:
  - node-rollout-state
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
  name: clusterfn-node-rollout-doctor
  namespace: clusterfn
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-node-rollout-doctor
subjects:
- kind: ServiceAccount
  name: node-rollout-doctor
  namespace: clusterfn
