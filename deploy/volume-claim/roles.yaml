# Rendered by clusterfn manifests, which replaces edits. Checksum: 3658c805
apiVersion: v1
kind: ServiceAccount
metadata:
  name: volume-claim
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: clusterfn-volume-claim
  namespace: clusterfn
rules:
- apiGroups:
  - ""
  resourceNames:
  - volume-claim-state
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
  name: clusterfn-volume-claim
  namespace: clusterfn
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-volume-claim
subjects:
- kind: ServiceAccount
  name: volume-claim
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: clusterfn-volume-claim
  namespace: openebs
rules:
- apiGroups:
  - cstor.openebs.io
  resources:
  - cstorvolumeconfigs
  verbs:
  - get
  - list
  - patch
  - watch
- apiGroups:
  - cstor.openebs.io
  resources:
  - cstorvolumes
  verbs:
  - create
  - get
  - patch
- apiGroups:
  - cstor.openebs.io
  resources:
  - cstorvolumereplicas
  verbs:
  - create
  - delete
  - get
  - list
  - watch
- apiGroups:
  - cstor.openebs.io
  resources:
  - cstorpoolinstances
  verbs:
  - list
  - watch
- apiGroups:
  - cstor.openebs.io
  resources:
  - cstorvolumepolicies
  verbs:
  - get
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - create
  - get
  - patch
- apiGroups:
  - policy
  resources:
  - poddisruptionbudgets
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - cstor.openebs.io
  resources:
  - cstorvolumes/finalizers
  verbs:
  - update
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - get
- apiGroups:
  - ""
  resources:
  - services
  verbs:
  - create
  - get
- apiGroups:
  - cstor.openebs.io
  resources:
  - cstorvolumeconfigs/finalizers
  verbs:
  - update
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: clusterfn-volume-claim
  namespace: openebs
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-volume-claim
subjects:
- kind: ServiceAccount
  name: volume-claim
  namespace: clusterfn
---
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    clusterfn.dev/function: volume-claim
  name: volume-claim-source
  namespace: clusterfn
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    clusterfn.dev/function: volume-claim
  name: clusterfn-volume-claim-source
  namespace: openebs
rules:
- apiGroups:
  - cstor.openebs.io
  resources:
  - cstorvolumeconfigs
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - cstor.openebs.io
  resources:
  - cstorvolumes
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - cstor.openebs.io
  resources:
  - cstorpoolinstances
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - cstor.openebs.io
  resources:
  - cstorvolumepolicies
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
  - apps
  resources:
  - deployments
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - policy
  resources:
  - poddisruptionbudgets
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    clusterfn.dev/function: volume-claim
  name: clusterfn-volume-claim-source
  namespace: openebs
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: clusterfn-volume-claim-source
subjects:
- kind: ServiceAccount
  name: volume-claim-source
  namespace: clusterfn
