# Rendered by clusterfn manifests, which replaces edits. Checksum: 8dcffce8
apiVersion: v1
kind: ServiceAccount
metadata:
  name: node-maintenance
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: clusterfn-node-maintenance
rules:
- apiGroups:
  - maintenance.nvidia.com
  resources:
  - nodemaintenances
  verbs:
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
  - ""
  resources:
  - nodes
  verbs:
  - get
  - list
  - patch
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
  - pods/eviction
  verbs:
  - create
- apiGroups:
  - apps
  resources:
  - daemonsets
  verbs:
  - get
- apiGroups:
  - policy
  resources:
  - poddisruptionbudgets
  verbs:
  - list
- apiGroups:
  - ""
  resources:
  - persistentvolumeclaims
  verbs:
  - get
- apiGroups:
  - storage.k8s.io
  resources:
  - volumeattachments
  verbs:
  - list
  - watch
- apiGroups:
  - config.openshift.io
  resourceNames:
  - cluster
  resources:
  - infrastructures
  verbs:
  - get
- apiGroups:
  - machineconfiguration.openshift.io
  resources:
  - machineconfigs
  verbs:
  - get
- apiGroups:
  - machineconfiguration.openshift.io
  resources:
  - machineconfigpools
  verbs:
  - get
  - list
  - patch
  - watch
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - get
- apiGroups:
  - maintenance.nvidia.com
  resources:
  - maintenanceoperatorconfigs
  verbs:
  - get
  - list
  - watch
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
  name: clusterfn-node-maintenance
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: clusterfn-node-maintenance
subjects:
- kind: ServiceAccount
  name: node-maintenance
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: clusterfn-node-maintenance
  namespace: clusterfn
rules:
- apiGroups:
  - ""
  resourceNames:
  - node-maintenance-state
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
  name: clusterfn-node-maintenance
  namespace: clusterfn
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-node-maintenance
subjects:
- kind: ServiceAccount
  name: node-maintenance
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: clusterfn-node-maintenance
  namespace: default
rules:
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: clusterfn-node-maintenance
  namespace: default
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-node-maintenance
subjects:
- kind: ServiceAccount
  name: node-maintenance
  namespace: clusterfn
---
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    clusterfn.dev/function: node-maintenance
  name: node-maintenance-source
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    clusterfn.dev/function: node-maintenance
  name: clusterfn-node-maintenance-source
rules:
- apiGroups:
  - maintenance.nvidia.com
  resources:
  - nodemaintenances
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - maintenance.nvidia.com
  resources:
  - maintenanceoperatorconfigs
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
    clusterfn.dev/function: node-maintenance
  name: clusterfn-node-maintenance-source
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: clusterfn-node-maintenance-source
subjects:
- kind: ServiceAccount
  name: node-maintenance-source
  namespace: clusterfn
